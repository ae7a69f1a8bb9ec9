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

double shareOf(const cluster::Node& node, Name resource) {
    return node.allocatable[resource] > 0
               ? static_cast<double>(node.requested[resource]) / static_cast<double>(node.allocatable[resource])
               : 0;
}

/// The mean, over devices and sets of partitions, of how full each is. A shared device counts whole once anyone holds
/// it.
double shareOf(const cluster::Cluster& cluster, const cluster::Pool& pool) {
    std::map<int, double> families;
    double devices = 0, held = 0;
    for (const cluster::Offer& offer : pool.offering->offers) {
        for (const cluster::Draw& draw : offer.draws)
            if (const double whole = pool.offering->counters[draw.counter].approximate(); whole > 0)
                families[offer.family] =
                    std::max(families[offer.family], pool.drawn[draw.counter].approximate() / whole);
        devices += offer.draws.empty() ? 1 : 0;
        held += offer.draws.empty() && !cluster[offer.device].claims.empty() ? 1 : 0;
    }
    for (const auto& [family, fullest] : families) held += fullest;
    return held / std::max(1.0, devices + static_cast<double>(families.size()));
}

double utilizationOf(const Sandbox& sandbox, const cluster::Node& node) {
    std::optional<double> ofDevices;
    for (const auto& [resource, amount] : node.allocatable)
        if (topology::isGpuResource(resource)) ofDevices = std::max(ofDevices.value_or(0), shareOf(node, resource));
    if (ofDevices) return *ofDevices;
    for (const cluster::PoolId pool : sandbox.seesClaims() ? node.pools : std::vector<cluster::PoolId>())
        ofDevices = std::max(ofDevices.value_or(0), shareOf(sandbox.cluster(), sandbox.cluster()[pool]));
    return ofDevices.value_or(std::max(shareOf(node, api::names::kCpu), shareOf(node, api::names::kMemory)));
}

bool blocksRemoval(const World& world, const cluster::Pod& pod) {
    static const Name kSafeToEvict("cluster-autoscaler.kubernetes.io/safe-to-evict");
    const Name safe = pod.annotations.valueOf(kSafeToEvict);
    if (budgetAgainstEvicting(world.cluster, pod)) return true;
    if (!safe.empty()) return safe != "true";
    if (!pod.owner ||
        !isOneOf(world.cluster[pod.owner].object->key.kind.view(), "ReplicaSet ReplicationController Job StatefulSet"))
        return true;
    const auto covers = [&pod](const api::PodDisruptionBudget* budget) {
        return budget->selector && budget->selector->matches(pod.labels);
    };
    const bool isUnguardedSystemPod =
        pod.ns == "kube-system" && world.now - pod.createdAt < 1h &&
        std::ranges::none_of(world.cluster.objects().all<api::PodDisruptionBudget>(pod.ns), covers);
    return isUnguardedSystemPod || pod.spec->usesNodeDisk;
}

/// If it is, its pods are moved in the sandbox, so that no other node counts on the same room.
bool isUnneeded(const World& world, Sandbox& sandbox, NodeId id, const std::vector<NodeId>& destinations) {
    static const Name kDisabled("cluster-autoscaler.kubernetes.io/scale-down-disabled");
    const cluster::Node& node = sandbox.cluster()[id];
    const double use = utilizationOf(sandbox, node), threshold = world.settings.autoscaling.utilizationThreshold;
    if (node.object->annotations.valueOf(kDisabled) == "true" || use > threshold ||
        (use == threshold && world.cluster.release().minor() == 34))
        return false;
    const std::vector<PodId> pods = podsToMove(sandbox.cluster(), node);
    return std::ranges::none_of(pods, [&](PodId pod) { return blocksRemoval(world, world.cluster[pod]); }) &&
           sandbox.moveElsewhere(pods, id, destinations);
}

} // namespace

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
    bool isDraining = std::ranges::any_of(
        retirements.nodes(), [&world](NodeId node) { return !podsToMove(world.cluster, world.cluster[node]).empty(); });
    Time next = kNever;
    for (const auto& [name, group] : world.nodeGroups) {
        int spare = static_cast<int>(std::ranges::count_if(
                        group.nodes, [&](const auto& entry) { return !retirements.has(entry.second); })) -
                    group.factory->pool().minReplicas;
        // Empty nodes first, or the pods of one that is nearly empty would be counted as moving onto them.
        std::vector<NodeId> candidates;
        for (const auto& [ordinal, node] : group.nodes) candidates.push_back(node);
        std::stable_partition(candidates.begin(), candidates.end(),
                              [&world](NodeId node) { return podsToMove(world.cluster, world.cluster[node]).empty(); });
        for (const NodeId node : candidates) {
            if (spare <= 0 || retirements.has(node) || held.contains(node) ||
                !isUnneeded(world, sandbox, node, destinations))
                continue;
            --spare;
            std::erase(destinations, node);
            const Time since = unneeded[node] = m_unneededSince.try_emplace(node, world.now).first->second;
            const Time dueAt = std::max(since + (world.cluster[node].ready ? settings.unneededTime : 20min),
                                        lastScaleUpAt + settings.delayAfterAdd);
            const bool hasPods = !podsToMove(world.cluster, world.cluster[node]).empty();
            if (dueAt > world.now) {
                next = std::min(next, dueAt);
            } else if (retirements.nodes().size() < kMostRetiringAtOnce && !(hasPods && isDraining)) {
                isDraining |= hasPods;
                retirements.begin(world, node, Name("ToBeDeletedByClusterAutoscaler"), 5s);
            }
        }
    }
    m_unneededSince = std::move(unneeded);
    return next;
}

} // namespace stowage::controllers
