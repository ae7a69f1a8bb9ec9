#include "engine/controllers/kai/state.hpp"

#include <algorithm>

namespace stowage::controllers::kai {

int State::shardOf(Name pool) {
    const auto found = std::ranges::find(shards, pool, &Shard::pool);
    if (found != shards.end()) return static_cast<int>(found - shards.begin());
    shards.emplace_back(pool).setQueues(Queues());
    return static_cast<int>(shards.size()) - 1;
}

cluster::WorkloadId rootOfJob(const cluster::Cluster& cluster, const Job& job) {
    const std::vector<cluster::PodId>& members = cluster.groups().peek(job.group).members;
    return members.empty() ? cluster::WorkloadId() : cluster.pods().peek(members.front()).root;
}

} // namespace stowage::controllers::kai
