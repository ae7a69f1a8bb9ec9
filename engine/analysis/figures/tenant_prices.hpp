#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::analysis {

/// For each namespace, what a GPU-second cost in the pools that its pods ran in, on average.
std::unordered_map<Name, double> pricesOfGpuSeconds(const controllers::World& world);

} // namespace stowage::analysis
