#pragma once

#include "engine/controllers/kueue/state.hpp"

/// A Workload's way from quota to admission, and back.
namespace stowage::controllers::kueue {

/// Workloads that evict each other in turn must not do so for ever in one instant.
constexpr Duration kChurnPause = std::chrono::seconds(1);

/// Kueue writes a message only for the Workload that it tries. The cause is ours, and is kept up to date.
cluster::ConditionPtr withMessage(const cluster::ConditionPtr& why, const std::string& message);
cluster::ConditionPtr waitingForQuota(Name reason, std::string message, cluster::Reason cause);
/// Says why a Workload waits; null says that it does not.
void withhold(State& state, World& world, Workload& wl, const cluster::ConditionPtr& why);
/// Stores the Workload's job: running with the pods that it was admitted with, or else suspended.
void writeJob(World& world, Workload& wl);

/// Gives a Workload quota, and admits it unless a check has to pass first.
void reserve(State& state, World& world, Workload& wl, Assignment assignment);
/// Takes a Workload whose pods already run as admitted.
void adopt(State& state, World& world, Workload& wl);
/// Takes the next step for a Workload that holds quota and is not yet admitted.
void advance(State& state, World& world, Workload& wl);
/// Works out the grant again, from the assignment.
void renewGrant(State& state, World& world, Workload& wl);

void evict(State& state, World& world, Workload& wl, const Eviction& eviction);
/// Takes the quota of an evicted Workload, and has it queue again.
void completeEviction(State& state, World& world, Workload& wl, const Eviction& eviction);
bool hasRunningPod(const cluster::Cluster& cluster, const Workload& wl);
/// Takes a Workload out of its queue, if it is in one.
void dequeue(State& state, World& world, Workload& wl);
void finish(State& state, World& world, Workload& wl);
void markReady(State& state, Workload& wl);

} // namespace stowage::controllers::kueue
