#pragma once

#include "engine/placement/devices/screening.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// The scores that look at one node alone, before they are scaled against those of other nodes.
struct NodeScores {
    int resourcesFit = 0;
    int balance = 0;
    int images = 0;
    int untoleratedTaints = 0;
    int affinity = 0;
};

NodeScores scoreNode(const Question& question, const cluster::Node& node, SelectorAnswers& answers);

/// Whether the pod asks for any of the resources that NodeResourcesBalancedAllocation weighs.
bool earnsBalanceScore(const Question& question);

/// One resource's share in use under a scoring strategy, 0 to 100.
int scoreUtilization(const api::FitScoring& scoring, std::int64_t requested, std::int64_t allocatable);

} // namespace stowage::placement
