#pragma once

#include "engine/controllers/contest.hpp"
#include "engine/controllers/kai/state.hpp"
#include "engine/controllers/tenancy.hpp"

namespace stowage::controllers::kai {

/// KAI's queues, and who goes next in each shard.
void describeState(const State& state, const World& world, Tenancy& tenancy);
/// The outermost workloads that count against the limit or the quota.
std::vector<cluster::WorkloadId> findHolders(const State& state, const cluster::Cluster& cluster,
                                             const cluster::QuotaShort& shortage);
std::optional<NoPreemption> whyKaiSpares(const State& state, const World& world, const Contest& contest);

} // namespace stowage::controllers::kai
