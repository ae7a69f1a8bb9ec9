#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::cluster {

/// The group at the top of its tree. It may not exist yet.
GroupId rootOf(const Cluster& cluster, GroupId group);
/// The pods of a group, or of all the groups beneath a composite, that have not ended.
std::vector<PodId> membersUnder(const Cluster& cluster, GroupId group);
/// How many members, or children, the group needs. It is 1 unless it is a gang that the release enforces.
int quorumOf(const Cluster& cluster, const Group& group);

/// How many of its members `counts` accepts; for a composite, how many of its children have their quorum of such.
int countTowardsQuorum(const Cluster& cluster, const Group& group, const std::function<bool(const Pod&)>& counts);
bool hasQuorum(const Cluster& cluster, const Group& group, const std::function<bool(const Pod&)>& counts);

/// Whether the two are of one tree, in a release that queues a tree as one.
bool areQueuedAsOne(const Cluster& cluster, const Pod& left, const Pod& right);
/// Its root group's, in a release that ranks victims so; or else its own.
int priorityAsVictim(const Cluster& cluster, const Pod& pod);

/// The highest group above the pod that is preempted whole; none if the pod is preempted by itself.
GroupId disruptionUnitOf(const Cluster& cluster, const Pod& pod);

} // namespace stowage::cluster
