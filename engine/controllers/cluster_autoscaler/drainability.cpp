#include "engine/controllers/cluster_autoscaler/drainability.hpp"

#include "engine/api/snapshot.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

constexpr Duration kSystemPodGuard = std::chrono::hours(1);

Name safetyOf(const cluster::Pod& pod) {
    static const Name kSafeToEvict("cluster-autoscaler.kubernetes.io/safe-to-evict");
    return pod.annotations.valueOf(kSafeToEvict);
}

bool isGuardedSystemPod(const World& world, const cluster::Pod& pod) {
    return world.settings.autoscaling.sparesSystemPods && pod.ns == "kube-system" &&
           budgetsSelecting(world.cluster, pod).empty();
}

bool needsItsDisk(const cluster::Pod& pod) {
    static const Name kSafeVolumes("cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes");
    const std::vector<std::string_view> safe = split(pod.annotations.valueOf(kSafeVolumes).view(), ',');
    return std::ranges::any_of(pod.spec->nodeDisks,
                               [&safe](Name volume) { return std::ranges::count(safe, volume.view()) == 0; });
}

} // namespace

Time creationOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (!pod.source || pod.source->createdAt == 0 || pod.createdAt > Time{0}) return pod.createdAt;
    const auto snapshots = cluster.objects().all<api::Snapshot>();
    return snapshots.empty()
               ? Time{0}
               : std::chrono::seconds(std::min<std::int64_t>(0, pod.source->createdAt - snapshots.front()->takenAt));
}

int& RemainingBudgets::leftOf(const api::PodDisruptionBudget& budget) {
    const auto [entry, isNew] = m_left.try_emplace(&budget);
    if (isNew) entry->second = spareHealthyPods(*m_cluster, budget);
    return entry->second;
}

bool RemainingBudgets::allow(const cluster::Pod& pod) {
    return std::ranges::all_of(budgetsSelecting(*m_cluster, pod),
                               [this](const auto* budget) { return leftOf(*budget) > 0; });
}

void RemainingBudgets::spend(const cluster::Pod& pod) {
    for (const api::PodDisruptionBudget* budget : budgetsSelecting(*m_cluster, pod)) --leftOf(*budget);
}

std::vector<cluster::PodId> podsToRehouse(const cluster::Cluster& cluster, const cluster::Node& node) {
    std::vector<cluster::PodId> pods = node.pods;
    std::erase_if(pods, [&cluster](cluster::PodId pod) {
        return belongsToNode(cluster, cluster[pod]) || safetyOf(cluster[pod]) == "on-completion";
    });
    return pods;
}

/// The first rule that has an answer decides.
bool blocksRemoval(const World& world, const cluster::Pod& pod, RemainingBudgets& budgets) {
    const api::Autoscaling& settings = world.settings.autoscaling;
    if (safetyOf(pod) == "true") return false;
    if (!pod.owner) return true;
    if (settings.sparesCustomControllers &&
        !isOneOf(world.cluster[pod.owner].object->key.kind.view(), "ReplicaSet ReplicationController Job StatefulSet"))
        return true;
    if (isGuardedSystemPod(world, pod)) return world.now < creationOf(world.cluster, pod) + kSystemPodGuard;
    return safetyOf(pod) == "false" || (settings.sparesLocalStorage && needsItsDisk(pod)) || !budgets.allow(pod);
}

bool awaitsCompletion(const cluster::Cluster& cluster, const cluster::Node& node) {
    return std::ranges::any_of(node.pods,
                               [&cluster](cluster::PodId pod) { return safetyOf(cluster[pod]) == "on-completion"; });
}

bool isScaleDownDisabled(const cluster::Node& node) {
    static const Name kDisabled("cluster-autoscaler.kubernetes.io/scale-down-disabled");
    return node.object->annotations.valueOf(kDisabled) == "true";
}

bool isPinned(const World& world, const cluster::Node& node) {
    RemainingBudgets budgets(world.cluster);
    return isScaleDownDisabled(node) || awaitsCompletion(world.cluster, node) ||
           std::ranges::any_of(podsToRehouse(world.cluster, node), [&](cluster::PodId id) {
               const cluster::Pod& pod = world.cluster[id];
               return !pod.terminating && pod.shape->priority >= kLeastPriorityThatCounts &&
                      blocksRemoval(world, pod, budgets);
           });
}

Time endOfGuard(const World& world, const cluster::Node& node) {
    Time first = kNever;
    for (const cluster::PodId id : podsToRehouse(world.cluster, node))
        if (const cluster::Pod& pod = world.cluster[id];
            isGuardedSystemPod(world, pod) && world.now < creationOf(world.cluster, pod) + kSystemPodGuard)
            first = std::min(first, creationOf(world.cluster, pod) + kSystemPodGuard);
    return first;
}

} // namespace stowage::controllers
