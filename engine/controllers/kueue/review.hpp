#pragma once

#include "engine/controllers/kueue/state.hpp"

/// Watching over the tickets that hold quota.
namespace stowage::controllers::kueue {

/// Acts on what has become of a ticket's job, pods, nodes, requests and queues.
void review(State& state, World& world, Ticket& ticket);
/// Ends a back-off, or evicts a ticket whose pods are not ready in time.
void ringAlarm(State& state, World& world, Ticket& ticket);

} // namespace stowage::controllers::kueue
