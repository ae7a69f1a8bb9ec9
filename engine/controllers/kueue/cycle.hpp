#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

/// Tries the head of each queue that is awake. Gives whether any of them got quota, or evicted another.
bool runCycle(State& state, World& world);

} // namespace stowage::controllers::kueue
