#pragma once

#include "engine/controllers/kueue/state.hpp"

/// How jobs come to have Workloads, and Workloads to be in queues.
namespace stowage::controllers::kueue {

/// Suspends a new job that names a queue, and follows the edits to one that has a Workload.
void noteWorkload(State& state, World& world, cluster::WorkloadId workload);
Workload& openWorkload(State& state, const World& world, const cluster::Workload& holder, api::ObjectPtr source,
                       Name name);
/// The Workload of the job that a workload is, or is part of.
WorkloadRef workloadAbove(const State& state, const cluster::Cluster& cluster, cluster::WorkloadId workload);
/// Puts a parked Workload in its queue, or says why it cannot be there.
void enqueue(State& state, World& world, Workload& wl);

} // namespace stowage::controllers::kueue
