#pragma once

#include "engine/cluster/reasons/rejection.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// The filters that look at one node alone, until one refuses.
/// `servedByDra` are the extended resources that a node need not have in its allocatable.
Verdict checkNodeFit(const Question& question, const cluster::Node& node, std::span<const Name> servedByDra);
/// Just one of those.
Verdict checkOneFilter(api::Plugin plugin, const Question& question, const cluster::Node& node);

/// Whether NodeResourcesFit is told to leave the resource out.
bool isIgnored(const api::SchedulerProfile& profile, Name resource);

/// The first taint of the node that keeps this shape off it, or null.
const api::Taint* barringTaint(const cluster::Node& node, const cluster::PodShape& shape);

/// The only nodes that a required affinity allows, when each of its terms names some.
std::optional<std::vector<Name>> namedNodes(const cluster::PodShape& shape);
/// NodeDeclaredFeatures, which runs after all other filters.
Verdict checkFeatures(const Question& question, const cluster::Node& node);

} // namespace stowage::placement
