#pragma once

#include "engine/controllers/kueue/state.hpp"
#include "engine/controllers/tenancy.hpp"

namespace stowage::controllers::kueue {

/// Adds each tree of cohorts and ClusterQueues, parents first and siblings in order of name.
void describeQueues(const State& state, const cluster::Cluster& cluster, Tenancy& tenancy);

} // namespace stowage::controllers::kueue
