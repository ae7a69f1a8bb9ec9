#pragma once

#include "engine/simulation/simulation.hpp"

namespace stowage::test {

constexpr Time kTenantsEnd = std::chrono::hours(2);
inline const std::string kNone;

/// From the pods as they were written. One that is terminating no longer counts against its queue.
std::int64_t gpusHeldIn(const cluster::Cluster& cluster, const std::vector<std::string>& queues);
/// Of their placements. Whole lists would bury it.
std::string firstDifference(const simulation::Simulation& left, const simulation::Simulation& right);

} // namespace stowage::test
