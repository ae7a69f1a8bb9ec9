#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/topology/hyper_tree.hpp"

namespace stowage::cluster {

/// What the HyperNode controller makes of these nodes, whichever scheduler runs.
topology::HyperTree hyperTreeOf(const Cluster& cluster, std::span<const api::Node* const> nodes);
/// The objects that it makes that from.
std::vector<api::ObjectPtr> hyperTreeSources(const Cluster& cluster);

} // namespace stowage::cluster
