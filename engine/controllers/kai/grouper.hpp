#pragma once

#include "engine/api/kai.hpp"
#include "engine/controllers/world.hpp"

namespace stowage::controllers::kai {

/// KAI's pod-grouper.

/// Which PodGroup a pod belongs in, and where in it.
struct Grouping {
    cluster::WorkloadId owner; ///< The one that the group is named for.
    Name suffix;               ///< Where that has several groups.
    Name subGroup;
    bool isOfFullSize = true; ///< False while the pods that come later do not count yet.
};
Grouping groupingOf(const cluster::Cluster& cluster, const cluster::Pod& pod);
/// Whether the pod is left to name its own.
bool skipsGrouper(const cluster::Cluster& cluster, const cluster::Pod& pod);
Name groupNameOf(const cluster::Cluster& cluster, const Grouping& grouping);
std::shared_ptr<api::kai::PodGroup> makeGroup(World& world, const cluster::Pod& pod, const Grouping& grouping,
                                              Name name);

} // namespace stowage::controllers::kai
