#pragma once

#include "engine/simulation/simulation.hpp"
#include "tests/support/random_tenants.hpp"

namespace stowage::test {

constexpr Time kTenantsEnd = std::chrono::hours(2);
inline const std::string kNone;

/// Fails if a queue is past its limit or a node is overfull. Gives how many queues are at their limit.
int requireWithinLimits(const cluster::Cluster& cluster, const RandomTenants& tenants);
/// A run that is paused at a time by the seed, read and copied must give the report of one that takes no short cuts.
void requireSameAsPlainWhenPaused(const manifest::Document& document, std::uint64_t seed, simulation::Options options);
/// Of their placements. Whole lists would bury it.
std::string firstDifference(const simulation::Simulation& left, const simulation::Simulation& right);

} // namespace stowage::test
