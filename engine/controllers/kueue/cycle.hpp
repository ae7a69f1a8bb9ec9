#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

/// Tries the head of each queue that is awake, until one of them gets quota or evicts another, or none is awake.
void runCycles(State& state, World& world);

} // namespace stowage::controllers::kueue
