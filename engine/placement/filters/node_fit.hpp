#pragma once

#include "engine/placement/question.hpp"
#include "engine/placement/rejection.hpp"

namespace stowage::placement {

/// The filters that look at one node alone: NodeUnschedulable, TaintToleration, NodeAffinity, NodePorts and
/// NodeResourcesFit. `servedByDra` are the extended resources that a node need not have in its allocatable.
Verdict checkNodeFit(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra);

/// The first taint of the node that keeps this shape off it, or null.
const api::Taint* barringTaint(const cluster::Node& node, const cluster::PodShape& shape);

/// The only nodes that a required affinity allows, when each of its terms names some.
std::optional<std::vector<Name>> namedNodes(const cluster::PodShape& shape);

} // namespace stowage::placement
