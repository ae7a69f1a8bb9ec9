#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/topology/node_labels.hpp"

namespace stowage::cluster {

/// With nothing picked if the input has none.
const api::SiteLabels& pickedLabels(const Cluster& cluster);
/// Empty if the node is in none.
Name poolNameOf(const Cluster& cluster, const api::Node& node);

/// By the picked labels, the HyperNodes, Kueue's Topologies and the providers' labels, in that order.
topology::Site readSite(const Cluster& cluster, std::span<const api::Node* const> nodes);
/// The objects that bear on that, so that a site can be kept while they stay the same.
std::vector<api::ObjectPtr> siteSources(const Cluster& cluster);

} // namespace stowage::cluster
