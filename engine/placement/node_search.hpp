#pragma once

#include "engine/placement/attempt.hpp"

namespace stowage::placement {

/// How many nodes that fit are enough to choose from. Above 100 nodes kube-scheduler does not look at them all.
std::size_t sampleSize(std::size_t nodes, int percentage);

/// Filters `nodes`, from `cursor` round, until enough fit, and moves the cursor past those that it looked at.
/// A pod that fits on the node it was nominated for gets that one alone. Empty if none fits, or on an error.
std::vector<cluster::NodeId> findFeasible(Attempt& attempt, std::span<const cluster::NodeId> nodes,
                                          std::size_t& cursor);

} // namespace stowage::placement
