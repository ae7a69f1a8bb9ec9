#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

/// The DeviceClass that answers to an extended resource, or null.
const api::DeviceClass* classServing(const cluster::Cluster& cluster, Name resource);

/// The claim that the scheduler makes for `resources` of a pod, on a node that lacks them in its allocatable.
std::shared_ptr<const api::ClaimSpec> extendedResourceClaim(const cluster::Cluster& cluster,
                                                            const cluster::PodShape& shape,
                                                            const std::vector<Name>& resources);

} // namespace stowage::placement
