#include "engine/controllers/scaling/retirements.hpp"

#include "engine/cluster/disruption_budgets.hpp"
#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scaling/sandbox.hpp"

#include <algorithm>

namespace stowage::controllers {

using cluster::NodeId;
using cluster::PodId;

std::vector<PodId> podsToMove(const cluster::Cluster& cluster, const cluster::Node& node) {
    std::vector<PodId> pods = node.pods;
    std::erase_if(pods,
                  [&cluster](PodId pod) { return cluster[pod].terminating || belongsToNode(cluster, cluster[pod]); });
    return pods;
}

void setTaint(World& world, NodeId id, const api::Taint& taint, bool isOn) {
    const auto node = std::make_shared<api::Node>(*world.cluster[id].object);
    std::erase_if(node->taints, [&taint](const api::Taint& each) { return each.key == taint.key; });
    if (isOn) node->taints.push_back(taint);
    applyObjects(world, {node});
}

Time protectedUntil(const cluster::Pod& pod) {
    const Name value = pod.annotations.valueOf(api::kDoNotDisruptAnnotation);
    if (value.empty() || pod.terminating) return Time{0};
    if (value == "true") return kNever;
    const Result<Duration> length = parseDuration(value.view());
    return length ? pod.startedAt.value_or(pod.createdAt) + *length : Time{0};
}

bool toleratesDisruption(const cluster::Pod& pod) {
    return api::tolerates(pod.shape->tolerations, {kKarpenterTaint});
}

void Retirements::begin(World& world, NodeId id, Manner manner) {
    setTaint(world, id, {manner.taint}, true);
    world.record(cluster::EventType::ScaleDown, world.cluster[id], manner.nodeMessage);
    m_drains.set(id, world.now + manner.drainAfter);
    m_nodes[id] = {std::move(manner)};
}

void Retirements::drainNow(const World& world, NodeId node) {
    if (has(node)) m_drains.set(node, world.now);
}

void Retirements::cancel(World& world, NodeId id) {
    const auto retirement = m_nodes.extract(id);
    m_drains.cancel(id);
    if (retirement && !world.cluster[id].removedAt) setTaint(world, id, {retirement.mapped().manner.taint}, false);
}

std::vector<NodeId> Retirements::nodes() const {
    std::vector<NodeId> ids;
    for (const auto& [id, retirement] : m_nodes) ids.push_back(id);
    return ids;
}

static bool isEmpty(const cluster::Cluster& cluster, const cluster::Node& node) {
    return node.failedAt ||
           std::ranges::all_of(node.pods, [&cluster](PodId pod) { return belongsToNode(cluster, cluster[pod]); });
}

bool Retirements::isDraining(const cluster::Cluster& cluster) const {
    return std::ranges::any_of(m_nodes,
                               [&cluster](const auto& entry) { return !isEmpty(cluster, cluster[entry.first]); });
}

int Retirements::spareNodesOf(const NodeGroup& group) const {
    const auto staying = std::ranges::count_if(group.nodes, [this](const auto& entry) { return !has(entry.second); });
    return static_cast<int>(staying) - group.factory->pool().minReplicas;
}

bool Retirements::evict(World& world, NodeId node, Retirement& retirement, Time& lookAgainAt) {
    const cluster::Cluster& cluster = world.cluster;
    const Manner& manner = retirement.manner;
    const bool isKarpenter = manner.taint == kKarpenterTaint;
    bool hasEvicted = false;
    for (const PodId id : podsToMove(cluster, cluster[node])) {
        const cluster::Pod& pod = cluster[id];
        if (isKarpenter && toleratesDisruption(pod)) continue;
        const Time forcedAt =
            manner.forceAfter == kNever ? kNever : retirement.drainedSince + manner.forceAfter - pod.spec->gracePeriod;
        const Time freeAt = isKarpenter ? protectedUntil(pod) : Time{0};
        // It evicts through the API, so a budget lets pods go only as their replacements come up.
        if (forcedAt > world.now && (freeAt > world.now || budgetAgainstEvicting(cluster, pod))) {
            lookAgainAt = std::min({lookAgainAt, forcedAt, freeAt > world.now ? freeAt : kNever});
            continue;
        }
        terminatePod(world, id, {cluster::EventType::PodEvicted, manner.podMessage});
        retirement.lastEvictionAt = world.now;
        hasEvicted = true;
        m_futileDrains = 0;
    }
    return hasEvicted;
}

bool Retirements::advance(World& world) {
    const cluster::Cluster& cluster = world.cluster;
    bool hasActed = false;
    while (const auto node = m_drains.takeDue(world.now)) {
        m_nodes.at(*node).drainedSince = std::min(m_nodes.at(*node).drainedSince, world.now);
        hasActed = true;
    }
    for (auto& [id, retirement] : m_nodes) {
        const Time since = retirement.drainedSince;
        if (since == kNever) continue;
        const Manner& manner = retirement.manner;
        Time lookAgainAt = kNever;
        if (evict(world, id, retirement, lookAgainAt)) return true;

        const auto holdsItUp = [&](PodId pod) {
            return !belongsToNode(cluster, cluster[pod]) &&
                   (manner.taint != kKarpenterTaint || !toleratesDisruption(cluster[pod]));
        };
        const bool isClear = cluster[id].failedAt || std::ranges::none_of(cluster[id].pods, holdsItUp);
        const bool isBlocked = !isClear && !podsToMove(cluster, cluster[id]).empty();
        const Time giveUpAt = isBlocked ? since + manner.giveUpAfter : kNever;
        if (giveUpAt <= world.now) {
            world.record(cluster::EventType::ScaleDown, cluster[id], "failed to drain the node, aborting ScaleDown");
            cancel(world, NodeId(id));
            ++m_futileDrains;
            return true;
        }
        const Time nextLook =
            since + (world.now - since + manner.lookEvery - Duration{1}) / manner.lookEvery * manner.lookEvery;
        const Time goesAt = std::min(since + manner.forceAfter,
                                     isClear     ? std::max(nextLook, since + manner.leastTime)
                                     : isBlocked ? kNever
                                                 : std::max(since, retirement.lastEvictionAt) + manner.longestGrace);
        if (goesAt > world.now) {
            m_drains.set(id, std::min({lookAgainAt, giveUpAt, goesAt, kNever}));
            continue;
        }
        m_drains.cancel(id);
        if (!cluster[id].removedAt) deleteObject(world, cluster[id].object->key, true, true);
        m_nodes.erase(NodeId(id));
        m_futileDrains = 0;
        return true;
    }
    return hasActed;
}

} // namespace stowage::controllers
