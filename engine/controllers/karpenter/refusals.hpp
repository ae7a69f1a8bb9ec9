#pragma once

#include "engine/controllers/karpenter/offerings.hpp"
#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// How a pod for which no node was planned fares on one offering.
struct Hearing {
    Ruling ruling;
    Offerings::Obstacle obstacle = Offerings::Obstacle::None;
    bool isLargeEnough = false;
};

/// Karpenter's phrase for each NodePool, without its lists of requirements and resources.
std::string wordsOfRefusal(const std::vector<std::vector<Hearing>>& byNodePool);

} // namespace stowage::controllers
