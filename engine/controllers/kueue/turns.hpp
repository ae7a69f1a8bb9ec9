#pragma once

#include "engine/controllers/kueue/state.hpp"
#include "engine/controllers/tenancy.hpp"

namespace stowage::controllers::kueue {

/// Adds the order in which Kueue would admit what waits, if quota came free for one at a time.
void describeTurns(const State& state, const World& world, Tenancy& tenancy);

} // namespace stowage::controllers::kueue
