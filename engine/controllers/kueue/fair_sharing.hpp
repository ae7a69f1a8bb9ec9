#pragma once

#include "engine/controllers/kueue/flavors.hpp"

namespace stowage::controllers::kueue {

Victims findFairVictims(VictimSearch& search);

/// The position of the head that goes next, by a tournament in the cohort tree of the first of them.
std::size_t fairestHead(State& state, const std::vector<Proposal>& heads);

} // namespace stowage::controllers::kueue
