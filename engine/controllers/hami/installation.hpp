#pragma once

#include "engine/api/hami.hpp"
#include "engine/cluster/cluster.hpp"

namespace stowage::controllers::hami {

/// An Installation, the profile of its kube-scheduler, and its webhook if the input only shows the work of one. Empty
/// if there is no sign of HAMi.
std::vector<api::ObjectPtr> installationImpliedBy(const std::vector<api::ObjectPtr>& objects, Notices& notices);

// Each has the chart's defaults where the cluster has none.
const api::hami::Installation& installationOf(const cluster::Cluster& cluster);
const api::hami::Devices& devicesOf(const cluster::Cluster& cluster);

} // namespace stowage::controllers::hami
