#include "engine/controllers/cluster_autoscaler/scale_down.hpp"

#include "engine/api/names.hpp"
#include "engine/api/policy.hpp"
#include "engine/cluster/disruption_budgets.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::NodeId;
using cluster::PodId;

constexpr std::size_t kMostRetiringAtOnce = 10;
constexpr Duration kSystemPodGuard = 1h;

double shareOf(const cluster::Node& node, Name resource) {
    return node.allocatable[resource] > 0
               ? static_cast<double>(node.requested[resource]) / static_cast<double>(node.allocatable[resource])
               : 0;
}

/// With counters, the mean over their sets of the fullest one. Else a device counts whole once anyone holds a share.
double shareOf(const cluster::Cluster& cluster, const cluster::Pool& pool) {
    std::map<int, double> families;
    double held = 0;
    for (const cluster::Offer& offer : pool.offering->offers) {
        for (const cluster::Draw& draw : offer.draws)
            if (const double whole = pool.offering->counters[draw.counter].approximate(); whole > 0)
                families[offer.family] =
                    std::max(families[offer.family], pool.drawn[draw.counter].approximate() / whole);
        held += cluster[offer.device].claims.empty() ? 0 : 1;
    }
    if (families.empty()) return held / std::max(1.0, static_cast<double>(pool.offering->offers.size()));
    double drawn = 0;
    for (const auto& [family, fullest] : families) drawn += fullest;
    return drawn / static_cast<double>(families.size());
}

std::optional<double> gpuUtilizationOf(const cluster::Node& node) {
    std::optional<double> use;
    for (const auto& [resource, amount] : node.allocatable)
        if (topology::isGpuResource(resource)) use = std::max(use.value_or(0), shareOf(node, resource));
    return use;
}

bool isUnderused(const World& world, const Sandbox& sandbox, const cluster::Node& node) {
    const api::Autoscaling& settings = world.settings.autoscaling;
    std::optional<double> use = gpuUtilizationOf(node);
    const double threshold = use ? settings.gpuUtilizationThreshold : settings.utilizationThreshold;
    if (!use && sandbox.seesClaims()) use = deviceUtilizationOf(sandbox.cluster(), node);
    if (!use) use = std::max(shareOf(node, api::names::kCpu), shareOf(node, api::names::kMemory));
    return world.cluster.release().does(api::Trait::ShrinksAtThreshold) ? *use <= threshold : *use < threshold;
}

bool blocksRemoval(const World& world, const cluster::Pod& pod) {
    static const Name kSafeToEvict("cluster-autoscaler.kubernetes.io/safe-to-evict");
    const Name safe = pod.annotations.valueOf(kSafeToEvict);
    if (!safe.empty()) return safe != "true";
    if (budgetAgainstEvicting(world.cluster, pod)) return true;
    if (!pod.owner ||
        !isOneOf(world.cluster[pod.owner].object->key.kind.view(), "ReplicaSet ReplicationController Job StatefulSet"))
        return true;
    const auto covers = [&pod](const api::PodDisruptionBudget* budget) {
        return budget->selector && budget->selector->matches(pod.labels);
    };
    const bool isUnguardedSystemPod =
        pod.ns == "kube-system" && world.now < pod.createdAt + kSystemPodGuard &&
        std::ranges::none_of(world.cluster.objects().all<api::PodDisruptionBudget>(pod.ns), covers);
    return isUnguardedSystemPod || pod.spec->usesNodeDisk;
}

/// When the first of the node's kube-system pods stops being a reason to keep it.
Time endOfGuard(const World& world, const cluster::Node& node) {
    Time first = kNever;
    for (const PodId id : podsToMove(world.cluster, node))
        if (const cluster::Pod& pod = world.cluster[id];
            pod.ns == "kube-system" && world.now < pod.createdAt + kSystemPodGuard)
            first = std::min(first, pod.createdAt + kSystemPodGuard);
    return first;
}

struct Candidate {
    NodeId node;
    Name pool;
    bool isReady = true;
    bool hasPods = false;
};

/// Empty nodes first, or the pods of one that is nearly empty would be counted as moving onto them.
std::vector<Candidate> candidatesOf(const World& world) {
    std::vector<Candidate> candidates;
    for (const auto& [name, group] : world.nodeGroups)
        for (const auto& [ordinal, id] : group.nodes) {
            const cluster::Node& node = world.cluster[id];
            const bool lacksDevices = group.withoutDevices.contains(ordinal);
            if (!lacksDevices || world.now >= node.addedAt + kLongestStartup)
                candidates.push_back({id, name, node.ready && !lacksDevices, !podsToMove(world.cluster, node).empty()});
        }
    std::stable_partition(candidates.begin(), candidates.end(), [](const Candidate& each) { return !each.hasPods; });
    return candidates;
}

/// If it can, its pods are moved in the sandbox, so that no other node counts on the same room.
bool canBeEmptied(const World& world, Sandbox& sandbox, NodeId id, const std::vector<NodeId>& destinations) {
    const cluster::Node& node = sandbox.cluster()[id];
    return !isPinned(world, world.cluster[id]) &&
           sandbox.moveElsewhere(podsToMove(sandbox.cluster(), node), id, destinations);
}

} // namespace

std::optional<double> deviceUtilizationOf(const cluster::Cluster& cluster, const cluster::Node& node) {
    std::optional<double> use;
    for (const cluster::PoolId pool : node.pools) use = std::max(use.value_or(0), shareOf(cluster, cluster[pool]));
    return gpuUtilizationOf(node) ? std::nullopt : use;
}

bool isPinned(const World& world, const cluster::Node& node) {
    static const Name kDisabled("cluster-autoscaler.kubernetes.io/scale-down-disabled");
    return node.object->annotations.valueOf(kDisabled) == "true" ||
           std::ranges::any_of(podsToMove(world.cluster, node), [&world](PodId id) {
               const cluster::Pod& pod = world.cluster[id];
               return pod.shape->priority >= kLeastPriorityThatCounts && blocksRemoval(world, pod);
           });
}

bool couldShrink(const World& world) {
    return std::ranges::any_of(world.nodeGroups, [](const auto& entry) {
        return std::ssize(entry.second.nodes) > entry.second.factory->pool().minReplicas;
    });
}

Time ScaleDown::run(World& world, Sandbox& sandbox, const std::set<NodeId>& held, Time lastScaleUpAt,
                    Retirements& retirements) {
    const api::Autoscaling& settings = world.settings.autoscaling;
    std::vector<NodeId> destinations = world.cluster.nodeOrder();
    std::map<NodeId, Time> unneeded;
    bool isDraining = retirements.isDraining(world.cluster);
    std::map<Name, int> spare;
    for (const auto& [name, group] : world.nodeGroups) spare[name] = retirements.spareNodesOf(group);
    Time next = kNever;
    for (const auto& [node, pool, isReady, hasPods] : candidatesOf(world)) {
        if (spare[pool] <= 0 || retirements.has(node) || held.contains(node) ||
            !isUnderused(world, sandbox, sandbox.cluster()[node]))
            continue;
        next = std::min(next, endOfGuard(world, world.cluster[node]));
        if (!canBeEmptied(world, sandbox, node, destinations)) continue;
        --spare[pool];
        std::erase(destinations, node);
        const Time since = unneeded[node] = m_unneededSince.try_emplace(node, world.now).first->second;
        const Time dueAt = std::max(since + (isReady ? settings.unneededTime : settings.unreadyTime),
                                    lastScaleUpAt + settings.delayAfterAdd);
        if (dueAt > world.now) {
            next = std::min(next, dueAt);
        } else if (retirements.count() < kMostRetiringAtOnce && !(hasPods && isDraining)) {
            isDraining |= hasPods;
            retirements.begin(world, node,
                              {kAutoscalerTaint, 5s, "marked the node as toBeDeleted/unschedulable",
                               "deleting pod for node scale down"});
            if (!hasPods)
                world.record(cluster::EventType::ScaleDownEmpty, world.nodeGroups.at(pool).factory->pool().key,
                             fmt::format("Scale-down: removing empty node \"{}\"", world.cluster[node].name));
        }
    }
    m_unneededSince = std::move(unneeded);
    return next;
}

} // namespace stowage::controllers
