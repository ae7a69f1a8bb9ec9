#pragma once

#include "engine/controllers/kueue/state.hpp"

/// Watching over the Workloads that hold quota.
namespace stowage::controllers::kueue {

/// Acts on what has become of a Workload's job, pods, nodes, requests and queues.
void review(State& state, World& world, Workload& wl);
/// Ends a back-off, or evicts a Workload whose pods are not ready in time.
void ringAlarm(State& state, World& world, Workload& wl);

} // namespace stowage::controllers::kueue
