#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::controllers {

/// Why a pod of this group is held before the queue: the group does not exist, or has too few members. Null if it is
/// not.
cluster::ConditionPtr reasonToHoldGroup(const cluster::Cluster& cluster, const cluster::Pod& member);

/// Upstream's error when the members of a tree do not agree on their scheduler, priority or preemption policy.
std::optional<std::string> findDisagreement(const cluster::Cluster& cluster, cluster::GroupId root);

cluster::ConditionPtr gangReason(std::string_view reason, std::string message, cluster::Reason cause);

} // namespace stowage::controllers
