#pragma once

#include "engine/controllers/world.hpp"
#include "engine/simulation/frame.hpp"

namespace stowage::simulation {

/// Fills in the frame's pools and outlines, taking from `previous`, which may be null, what has not changed.
void addPools(Frame& frame, const controllers::World& world, const Frame* previous);

} // namespace stowage::simulation
