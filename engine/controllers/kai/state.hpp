#pragma once

#include "engine/controllers/kai/actions.hpp"
#include "engine/core/roster.hpp"

namespace stowage::controllers::kai {

/// KAI's books. Between cycles they stand as the last one left them, with what it promised.
struct State {
    explicit State(bool plain) : kernel(plain) {}

    /// Adds it, with no settings, if this is its first mention.
    int shardOf(Name pool);
    Cycle cycleOf(World& world, int shard) {
        return {world, jobs, shards[shard], kernel, hasEntangledPods || world.settings.plain};
    }

    Jobs jobs;
    Roster<JobId> withPods;
    std::set<JobId> waiting;
    SharedMap<int, JobId> jobOfGroup; ///< By the index of its Group.
    std::vector<Shard> shards;
    Asks asks;
    placement::Kernel kernel;
    bool hasEntangledPods = false;
};

/// The outermost workload of its first pod.
cluster::WorkloadId rootOfJob(const cluster::Cluster& cluster, const Job& job);

} // namespace stowage::controllers::kai
