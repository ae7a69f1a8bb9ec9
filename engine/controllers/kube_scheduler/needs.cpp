#include "engine/controllers/kube_scheduler/needs.hpp"

#include "engine/api/policy.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"
#include "engine/controllers/kube_scheduler/pod_cycle.hpp"
#include "engine/placement/filters/node_fit.hpp"

namespace stowage::controllers {
namespace {

bool isUnschedulable(const cluster::Pod& pod) {
    return pod.why && pod.why->reason == "Unschedulable";
}

std::optional<Need::Kind> kindOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (!hasAllItsClaims(pod) || (pod.extendedClaim && cluster[pod.extendedClaim].allocation)) return std::nullopt;
    Need::Kind kind{.shape = pod.shape.get(), .hasExtendedClaim = static_cast<bool>(pod.extendedClaim)};
    for (const cluster::ClaimId claim : pod.claims) {
        kind.claims.push_back(cluster[claim].spec.get());
        kind.judgesDevices = kind.judgesDevices && cluster[claim].madeFor == pod.id && !cluster[claim].allocation;
    }
    if (!kind.judgesDevices) kind.claims.clear();
    return kind;
}

/// Whether it waits for its victims until its node changes, whatever happens elsewhere.
bool awaitsNode(const cluster::Cluster& cluster, const cluster::Pod& pod, const api::SchedulerProfile& profile) {
    if (!pod.spec->volumes.empty() || !hasVictimsLeaving(cluster, pod)) return false;
    const placement::Question question{cluster, pod, profile};
    placement::DeviceAllocator unused(true);
    const placement::ClaimFilter claims(question, unused);
    const cluster::Verdict verdict = checkNodeFit(question, cluster[pod.nominated], claims.servedByDra());
    return !claims.refusal() && !verdict.empty() && preemptionMayHelp(verdict);
}

} // namespace

std::optional<Need> needOf(const World& world, const cluster::Pod& pod) {
    std::optional<Need::Kind> kind = kindOf(world.cluster, pod);
    if (!kind || pod.group || !isUnschedulable(pod)) return std::nullopt;
    const api::SchedulerProfile& profile = *profileFor(world.cluster, pod.shape->schedulerName);
    const bool preempts = pod.shape->mayPreempt && profile.enabled[api::Plugin::DefaultPreemption];
    if (pod.nominated && !(preempts && kind->judgesDevices && awaitsNode(world.cluster, pod, profile)))
        return std::nullopt;
    if (preempts && !pod.nominated) kind->preemptsBelow = pod.shape->priority;
    return Need{std::move(*kind), pod.id, pod.nominated};
}

std::optional<Need> needOf(const World& world, const cluster::Group& gang) {
    const cluster::Cluster& cluster = world.cluster;
    if (gang.parent || !gang.children.empty() || !gang.claims.empty() || gang.members.empty()) return std::nullopt;
    std::map<Need::Kind, std::vector<cluster::PodId>> kinds;
    const cluster::PodShape& first = *cluster[gang.members.front()].shape;
    for (const cluster::PodId id : gang.members) {
        const cluster::Pod& pod = cluster[id];
        const std::optional<Need::Kind> kind = kindOf(cluster, pod);
        if (!kind || !kind->judgesDevices || !isQueued(world, pod) || pod.nominated || !isUnschedulable(pod) ||
            pod.shape->priority != first.priority)
            return std::nullopt;
        kinds[*kind].push_back(id);
    }
    // Its workers, that is. The rest are taken to fit.
    const auto& [commonest, members] = *std::ranges::max_element(
        kinds, {}, [](const auto& entry) { return std::pair(entry.second.size(), entry.second.front()); });
    Need need{commonest, members.front()};
    const api::GroupPolicy& policy = gang.object->policy;
    need.kind.topologyKey = policy.topologyKey;
    need.kind.pods = quorumOf(cluster, gang) - static_cast<int>(gang.members.size() - members.size());
    if (commonest.shape->mayPreempt)
        need.kind.preemptsBelow = std::max(first.priority, policy.priority.value_or(first.priority));

    // In these cases something comes of one member's finding room: it preempts, or a quota refuses its claim.
    const bool membersPreempt = !cluster.release().preemptsForGroups() && policy.topologyKey.empty();
    if (membersPreempt || (commonest.hasExtendedClaim && !cluster.objects().all<api::ResourceQuota>(gang.ns).empty()))
        need.kind.pods = 1;
    for (const auto& [kind, pods] : kinds)
        if (kind != commonest && (membersPreempt || !kind.claims.empty() || kind.hasExtendedClaim)) return std::nullopt;
    return need.kind.pods > 0 ? std::optional(need) : std::nullopt;
}

} // namespace stowage::controllers
