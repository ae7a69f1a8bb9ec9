#pragma once

#include "engine/controllers/kueue/state.hpp"

/// How pods come to be in Workloads, and what follows when those that Kueue gates are edited.
namespace stowage::controllers::kueue {

void notePodCreated(State& state, World& world, cluster::PodId pod);
/// An edit may have dropped a waiting pod's gate, moved it to another queue, or changed what it asks for.
void followGatedPod(State& state, World& world, Workload& wl, cluster::PodId pod);
/// Queues the groups of a StatefulSet or a LeaderWorkerSet again, if they now need other quota.
void followServing(State& state, World& world, const cluster::Workload& workload);

} // namespace stowage::controllers::kueue
