#pragma once

#include "engine/controllers/kueue/state.hpp"

/// How jobs come to have tickets, and tickets to be in queues.
namespace stowage::controllers::kueue {

/// Suspends a new job that names a queue, and follows the edits to one that has a ticket.
void noteWorkload(State& state, World& world, cluster::WorkloadId workload);
Ticket& openTicket(State& state, const World& world, const cluster::Workload& holder, api::ObjectPtr source, Name name);
/// The ticket of the job that a workload is, or is part of.
TicketId ticketAbove(const State& state, const cluster::Cluster& cluster, cluster::WorkloadId workload);
/// Puts a parked ticket in its queue, or says why it cannot be there.
void enqueue(State& state, World& world, Ticket& ticket);

} // namespace stowage::controllers::kueue
