#pragma once

#include "engine/controllers/kueue/state.hpp"

/// A ticket's way from quota to admission, and back.
namespace stowage::controllers::kueue {

/// Workloads that evict each other in turn must not do so for ever in one instant.
constexpr Duration kChurnPause = std::chrono::seconds(1);

cluster::ExplanationPtr waitingForQuota(Name reason, std::string message, std::string brief);
/// Says why a ticket waits; null says that it does not.
void withhold(State& state, World& world, Ticket& ticket, const cluster::ExplanationPtr& why);
/// Stores the ticket's job: running with the pods that it was admitted with, or else suspended.
void writeJob(World& world, Ticket& ticket);

/// Gives a ticket quota, and admits it unless a check has to pass first.
void reserve(State& state, World& world, Ticket& ticket, Assignment assignment);
/// Takes a ticket whose pods already run as admitted.
void adopt(State& state, World& world, Ticket& ticket);
/// Takes the next step for a ticket that holds quota and is not yet admitted.
void advance(State& state, World& world, Ticket& ticket);
/// Works out the grant again, from the assignment.
void renewGrant(State& state, World& world, Ticket& ticket);

void evict(State& state, World& world, Ticket& ticket, const Eviction& eviction);
/// Takes the quota of an evicted ticket, and has it queue again.
void completeEviction(State& state, World& world, Ticket& ticket, const Eviction& eviction);
bool hasRunningPod(const cluster::Cluster& cluster, const Ticket& ticket);
/// Takes a ticket out of its queue, if it is in one.
void dequeue(State& state, Ticket& ticket);
void finish(State& state, World& world, Ticket& ticket);
void markReady(State& state, Ticket& ticket);

} // namespace stowage::controllers::kueue
