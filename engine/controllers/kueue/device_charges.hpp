#pragma once

#include "engine/api/kueue.hpp"
#include "engine/cluster/cluster.hpp"

namespace stowage::controllers::kueue {

/// What one claim is charged, going by all the devices that the cluster lists, free or not. Its classes must be mapped.
Result<cluster::Amounts> chargeDevices(const api::kueue::Configuration& configuration, const cluster::Cluster& cluster,
                                       const api::ClaimSpec& claim);

} // namespace stowage::controllers::kueue
