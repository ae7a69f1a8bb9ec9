#include "engine/controllers/kube_scheduler/group_rules.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using Kind = cluster::Group::Kind;

constexpr std::string_view kTooFewMembers = "waiting for minCount pods from a gang to appear in scheduling queue";

cluster::MissingObject missingGroup(const cluster::Group& group) {
    return {api::keyOf(group.kind == Kind::Coscheduling ? "scheduling.x-k8s.io" : "scheduling.k8s.io",
                       group.kind == Kind::Composite ? "CompositePodGroup" : "PodGroup", group.ns, group.name)};
}

cluster::ConditionPtr missing(const cluster::Cluster& cluster, const cluster::Group& group) {
    if (group.kind != Kind::FromTemplate)
        return gangReason("WaitingForGroup",
                          fmt::format("waiting for pods's pod group \"{}\" to appear in scheduling queue", group.name),
                          missingGroup(group));
    const auto& [podGroup, workload, replicaKey] = group.link;
    const api::ObjectKey key = api::keyOf("scheduling.k8s.io", "Workload", group.ns, workload);
    if (!cluster.objects().find<api::SchedulingWorkload>(group.ns, workload))
        return gangReason("WaitingForGroup",
                          fmt::format("waiting for pods's workload \"{}\" to appear in scheduling queue", workload),
                          cluster::MissingObject{key});
    return gangReason("WaitingForGroup",
                      fmt::format("pod group \"{}\" doesn't exist for a workload \"{}\"", podGroup, workload),
                      cluster::MissingObject{key, podGroup});
}

cluster::TooFewMembers tooFew(const cluster::Cluster& cluster, const cluster::Group& group) {
    return {.present = static_cast<int>(group.members.size()), .quorum = quorumOf(cluster, group)};
}

/// Coscheduling holds nothing back: it refuses the pod before filtering.
cluster::ConditionPtr refusalByCoscheduling(const cluster::Cluster& cluster, const cluster::Pod& member,
                                            const cluster::Group& group) {
    const auto refuse = [&cluster](const std::string& why, cluster::Reason cause) {
        return gangReason("Unschedulable",
                          fmt::format("0/{} nodes are available: {}.", cluster.nodeOrder().size(), why),
                          std::move(cause));
    };
    if (!group.object) return refuse("PodGroup not found", missingGroup(group));
    if (std::ssize(group.members) < quorumOf(cluster, group))
        return refuse(
            fmt::format(
                "pre-filter pod {} cannot find enough sibling pods, current pods number: {}, minMember of group: {}",
                member.name, group.members.size(), quorumOf(cluster, group)),
            tooFew(cluster, group));
    for (auto [resource, lacking] : cluster::Amounts(group.object->minResources)) {
        for (const cluster::NodeId node : cluster.nodeOrder())
            lacking -=
                std::max<std::int64_t>(0, cluster[node].allocatable[resource] - cluster[node].requested[resource]);
        for (const cluster::PodId peer : group.members)
            lacking -= cluster[peer].node ? cluster[peer].shape->requests[resource] : 0;
        if (const std::string gap = cluster::describeAmount(resource, lacking); lacking > 0)
            return refuse(fmt::format("resource gap: {}={}", resource, gap),
                          cluster::GangLacksResources{resource, lacking});
    }
    return nullptr;
}

std::string_view policyName(bool mayPreempt) {
    return mayPreempt ? "PreemptLowerPriority" : "Never";
}

bool isSeen(const World& world, const cluster::Pod& member) {
    return member.node || profileFor(world.cluster, member.shape->schedulerName);
}

/// The first group, from the pod's own upwards, that does not exist.
const cluster::Group* gapAbove(const cluster::Cluster& cluster, const cluster::Pod& member) {
    for (cluster::GroupId id = member.group; id; id = cluster[id].parent)
        if (!cluster[id].object) return &cluster[id];
    return nullptr;
}

/// Whether it would be queued, but for a gate or a claim.
bool wantsToBeQueued(const World& world, const cluster::Pod& member) {
    return member.phase == api::Phase::Pending && !member.node && isSeen(world, member) &&
           !gapAbove(world.cluster, member);
}

} // namespace

bool isGated(const World& world, const cluster::Pod& pod) {
    if (pod.spec->schedulingGates.empty()) return false;
    const api::SchedulerProfile* profile = profileFor(world.cluster, pod.shape->schedulerName);
    return !profile || profile->enabled[api::Plugin::SchedulingGates];
}

bool isQueued(const World& world, const cluster::Pod& member) {
    return wantsToBeQueued(world, member) && !isGated(world, member) && hasAllItsClaims(member);
}

cluster::ConditionPtr reasonToHoldTree(const World& world, cluster::GroupId root) {
    const cluster::Cluster& cluster = world.cluster;
    const auto sees = [&world](const cluster::Pod& pod) { return isSeen(world, pod); };
    if (const cluster::Group& group = cluster[root];
        cluster.release().enforcesGangs() && !hasQuorum(cluster, group, sees))
        return gangReason("WaitingForGroup", std::string(kTooFewMembers),
                          cluster::TooFewMembers{.present = countTowardsQuorum(cluster, group, sees),
                                                 .quorum = quorumOf(cluster, group)});
    if (!cluster.release().does(api::Trait::QueuesGroupsWhole)) return nullptr;
    for (const cluster::PodId id : membersUnder(cluster, root))
        if (const cluster::Pod& pod = cluster[id]; wantsToBeQueued(world, pod) && !isQueued(world, pod))
            return gangReason("WaitingForGroup",
                              fmt::format("waiting for pod {}/{} of its group to be queued", pod.ns, pod.name),
                              cluster::HeldByMember{{pod.ns, pod.name}, isGated(world, pod)});
    return nullptr;
}

cluster::ConditionPtr reasonToHoldGroup(const World& world, const cluster::Pod& member) {
    const cluster::Cluster& cluster = world.cluster;
    const cluster::Group& group = cluster[member.group];
    if (group.kind == Kind::Coscheduling) return refusalByCoscheduling(cluster, member, group);
    if (!cluster.release().enforcesGangs()) return nullptr;
    if (!group.object) return missing(cluster, group);
    if (group.parent) {
        const cluster::Group& root = cluster[rootOf(cluster, group.id)];
        const cluster::Group* gap = gapAbove(cluster, member);
        if (!gap && hasQuorum(cluster, root, [](const cluster::Pod&) { return true; })) return nullptr;
        return gangReason("WaitingForGroup",
                          fmt::format("waiting for composite pod group \"{}\" tree to meet quorum", root.name),
                          !gap ? cluster::Reason(cluster::TooFewMembers{.of = cluster::TooFewMembers::Of::Groups,
                                                                        .composite = root.name})
                               : missingGroup(*gap));
    }
    if (std::ssize(group.members) >= quorumOf(cluster, group)) return nullptr;
    return gangReason("WaitingForGroup", std::string(kTooFewMembers), tooFew(cluster, group));
}

std::optional<std::string> findDisagreement(const World& world, cluster::GroupId root) {
    const cluster::Cluster& cluster = world.cluster;
    const bool isStrict = cluster.release().does(api::Trait::GroupsShareOnePriority);
    constexpr std::string_view kLead = "all pods in a single pod group should have the same";
    const api::GroupPolicy& policy = cluster[root].object->policy;
    std::vector<cluster::PodId> members = membersUnder(cluster, root);
    std::erase_if(members,
                  [&](cluster::PodId id) { return !isQueued(world, cluster[id]) && !(isStrict && cluster[id].node); });
    std::stable_partition(members.begin(), members.end(), [&cluster](cluster::PodId id) { return !cluster[id].node; });
    const cluster::PodShape& first = *cluster[members.front()].shape;
    for (const cluster::PodId member : members) {
        const cluster::PodShape& shape = *cluster[member].shape;
        if (shape.schedulerName != first.schedulerName)
            return fmt::format("{} .spec.schedulerName set, got: \"{}\" and \"{}\"", kLead, shape.schedulerName,
                               first.schedulerName);
        if (!isStrict) continue;
        if (shape.priority != *policy.priority)
            return fmt::format("{} priority as the pod group's priority, got {} and {}", kLead, shape.priority,
                               *policy.priority);
        if (const bool wanted = policy.mayPreempt.value_or(first.mayPreempt); shape.mayPreempt != wanted)
            return fmt::format("{} preemption policy{}, got {} and {}", kLead,
                               policy.mayPreempt ? " as the pod group's preemption policy" : "",
                               policyName(shape.mayPreempt), policyName(wanted));
    }
    return std::nullopt;
}

cluster::ConditionPtr gangReason(std::string_view reason, std::string message, cluster::Reason cause) {
    return cluster::share({cluster::WaitingOn::Gang, Name(reason), std::move(message), std::move(cause)});
}

} // namespace stowage::controllers
