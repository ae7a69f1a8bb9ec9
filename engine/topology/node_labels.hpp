#pragma once

#include "engine/api/site_labels.hpp"
#include "engine/topology/site.hpp"

/// What a node's labels say of it. Those that the user has picked come before any provider's.
namespace stowage::topology {

// Each gives a key and its value, and no value if the node has no such label.
api::Labels::Entry poolLabelOf(const api::Node& node, const api::SiteLabels& picked);
api::Labels::Entry machineTypeLabelOf(const api::Node& node, const api::SiteLabels& picked);
api::Labels::Entry nvLinkLabelOf(const api::Node& node, const api::SiteLabels& picked);

/// The value of that label, or else a name made from the node's GPUs and CPUs: `NVIDIA-L4-48cpu`.
Name machineTypeOf(const api::Node& node, const api::SiteLabels& picked);

/// What the input says of a site besides its nodes. Each member comes before the next, and all before the providers.
struct SiteHints {
    const api::SiteLabels& picked;
    const HyperTree* hyperNodes = nullptr;
    std::vector<std::span<const Name>> topologies; ///< The levels of each, widest first.
};

/// A node that lacks a tier hangs under the nearest one that it has. The lowest HyperNode that holds a node is its
/// rack, and the next its block.
Site readSite(std::span<const api::Node* const> nodes, const SiteHints& hints);

} // namespace stowage::topology
