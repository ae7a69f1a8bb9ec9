#pragma once

#include "engine/placement/census.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

// The scores that depend on pods on other nodes. Each gives 0 to 100 for each of `nodes`, or nothing if it has no say.

std::vector<int> scoreTopologySpread(const Question& question, Census& census, std::span<const cluster::NodeId> nodes);
std::vector<int> scorePodAffinity(const Question& question, Census& census, std::span<const cluster::NodeId> nodes);

/// The sums of the terms' weights, before they are scaled.
std::vector<std::int64_t> weighPodAffinity(const Question& question, Census& census,
                                           std::span<const cluster::NodeId> nodes);

} // namespace stowage::placement
