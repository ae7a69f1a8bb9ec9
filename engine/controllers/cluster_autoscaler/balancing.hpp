#pragma once

#include "engine/controllers/cluster_autoscaler/estimator.hpp"

namespace stowage::controllers {

/// The nodes to order from one group.
struct Share {
    const NodeGroup* group = nullptr;
    std::vector<int> ordinals;
};

/// How many more nodes its maximum allows.
int roomIn(const NodeGroup& group);
/// `option`, and under balancing those of `options` whose groups are like its own.
std::vector<const ScaleOption*> optionsLike(const api::Autoscaling& settings, const ScaleOption& option,
                                            const std::vector<ScaleOption>& options);
/// Shares `count` of the winner's nodes among it and the options whose groups are like it, so that their sizes even
/// out.
std::vector<Share> balance(const api::Autoscaling& settings, const ScaleOption& winner, int count,
                           const std::vector<ScaleOption>& options);

} // namespace stowage::controllers
