#pragma once

#include "engine/controllers/cluster_autoscaler/estimator.hpp"

namespace stowage::controllers {

/// The nodes to order from one group.
struct Share {
    const NodeGroup* group = nullptr;
    std::vector<int> ordinals;
};

/// Shares the winner's nodes among it and the options whose groups are like it, so that their sizes even out.
std::vector<Share> balance(const api::Autoscaling& settings, const ScaleOption& winner,
                           const std::vector<ScaleOption>& options);

} // namespace stowage::controllers
