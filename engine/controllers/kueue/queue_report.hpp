#pragma once

#include "engine/controllers/kueue/state.hpp"
#include "engine/controllers/tenancy.hpp"

namespace stowage::controllers::kueue {

/// Adds each tree of cohorts and ClusterQueues, parents first and siblings in order of name.
void describeQueues(const State& state, const cluster::Cluster& cluster, Tenancy& tenancy);

/// The outermost workloads that have quota of what is lacking: those of the queue, then those of the rest of its
/// cohort.
std::vector<cluster::WorkloadId> findHolders(const State& state, const cluster::Cluster& cluster,
                                             const cluster::QuotaShort& shortage);

} // namespace stowage::controllers::kueue
