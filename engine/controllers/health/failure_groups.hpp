#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::controllers {

/// The devices that fail with the one that a node knows as `name`: a GPU and its partitions go together. The name may
/// also be that of a part. Empty if the node has no such device. `driver` may be left empty.
std::vector<cluster::DeviceId> failureGroup(const cluster::Cluster& cluster, const cluster::Node& node, Name name,
                                            Name driver);

} // namespace stowage::controllers
