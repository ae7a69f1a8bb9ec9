#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// Whether it has a scheduling gate, and a scheduler that heeds those.
bool isGated(const World& world, const cluster::Pod& pod);
/// Whether a group's cycle would try it. The scheduler does not see a pod that waits for another scheduler.
bool isQueued(const World& world, const cluster::Pod& member);

/// Why a pod of this group is held before the queue: the group does not exist, or has too few members. Null if it is
/// not.
cluster::ConditionPtr reasonToHoldGroup(const World& world, const cluster::Pod& member);
/// Why the whole tree is, for the sake of one pod that may not be queued. Null if it is not.
cluster::ConditionPtr reasonToHoldTree(const World& world, cluster::GroupId root);

/// Upstream's error when the members of a tree do not agree on their scheduler, priority or preemption policy.
std::optional<std::string> findDisagreement(const World& world, cluster::GroupId root);

cluster::ConditionPtr gangReason(std::string_view reason, std::string message, cluster::Reason cause);

} // namespace stowage::controllers
