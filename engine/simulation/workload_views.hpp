#pragma once

#include "engine/controllers/world.hpp"
#include "engine/simulation/frame.hpp"

namespace stowage::simulation {

/// Fills in a frame's workloads and pods. `serverOfNode` is by the node's index. Gives each pod's place in the frame
/// likewise, or -1.
std::vector<int> addWorkloads(Frame& frame, const controllers::World& world, std::span<const int> serverOfNode);

} // namespace stowage::simulation
