#include "engine/cluster/group_tree.hpp"

#include <algorithm>

namespace stowage::cluster {

GroupId rootOf(const Cluster& cluster, GroupId group) {
    while (cluster[group].parent) group = cluster[group].parent;
    return group;
}

std::vector<PodId> membersUnder(const Cluster& cluster, GroupId group) {
    std::vector<PodId> members = cluster[group].members;
    for (const GroupId child : cluster[group].children)
        std::ranges::copy(membersUnder(cluster, child), std::back_inserter(members));
    return members;
}

int quorumOf(const Cluster& cluster, const Group& group) {
    const bool isEnforced = group.kind == Group::Kind::Coscheduling || group.kind == Group::Kind::External ||
                            cluster.release().enforcesGangs();
    return group.object && isEnforced ? group.object->policy.quorum() : 1;
}

int countTowardsQuorum(const Cluster& cluster, const Group& group, const std::function<bool(const Pod&)>& counts) {
    return static_cast<int>(std::ranges::count_if(group.members, [&](PodId pod) { return counts(cluster[pod]); }) +
                            std::ranges::count_if(group.children, [&](GroupId child) {
                                return hasQuorum(cluster, cluster[child], counts);
                            }));
}

bool hasQuorum(const Cluster& cluster, const Group& group, const std::function<bool(const Pod&)>& counts) {
    return group.object && countTowardsQuorum(cluster, group, counts) >= quorumOf(cluster, group);
}

bool areQueuedAsOne(const Cluster& cluster, const Pod& left, const Pod& right) {
    return left.group && right.group && cluster[left.group].isNative() &&
           cluster.release().does(api::Trait::QueuesGroupsWhole) &&
           rootOf(cluster, left.group) == rootOf(cluster, right.group);
}

int priorityAsVictim(const Cluster& cluster, const Pod& pod) {
    int priority = pod.shape->priority;
    if (!cluster.release().does(api::Trait::GroupsShareOnePriority)) return priority;
    for (GroupId group = pod.group; group && cluster[group].isNative() && cluster[group].object;
         group = cluster[group].parent)
        priority = *cluster[group].object->policy.priority;
    return priority;
}

GroupId disruptionUnitOf(const Cluster& cluster, const Pod& pod) {
    GroupId unit;
    for (GroupId group = pod.group; group; group = cluster[group].parent)
        if (cluster[group].object && cluster[group].object->policy.disruptedWhole) unit = group;
    return unit;
}

} // namespace stowage::cluster
