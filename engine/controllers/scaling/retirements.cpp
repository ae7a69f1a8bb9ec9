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

void Retirements::begin(World& world, NodeId id, Manner manner) {
    auto tainted = std::make_shared<api::Node>(*world.cluster[id].object);
    tainted->taints.push_back({manner.taint, {}, api::TaintEffect::NoSchedule});
    applyObjects(world, {tainted});
    world.record(cluster::EventType::ScaleDown, world.cluster[id], manner.nodeMessage);
    m_drains.set(id, world.now + manner.drainAfter);
    m_nodes[id] = {std::move(manner)};
}

void Retirements::drainNow(const World& world, NodeId node) {
    if (has(node)) m_drains.set(node, world.now);
}

void Retirements::cancel(World& world, NodeId id) {
    const auto retirement = m_nodes.extract(id);
    if (!retirement || world.cluster[id].removedAt) return;
    m_drains.cancel(id);
    auto node = std::make_shared<api::Node>(*world.cluster[id].object);
    std::erase_if(node->taints,
                  [&retirement](const api::Taint& taint) { return taint.key == retirement.mapped().manner.taint; });
    applyObjects(world, {node});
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

bool Retirements::advance(World& world) {
    const cluster::Cluster& cluster = world.cluster;
    bool hasActed = false;
    while (const auto node = m_drains.takeDue(world.now)) hasActed = m_nodes.at(*node).isDue = true;
    for (const auto& [id, retirement] : m_nodes) {
        if (!retirement.isDue) continue;
        // It evicts through the API, so a budget lets pods go only as their replacements come up.
        for (const PodId pod : podsToMove(cluster, cluster[id])) {
            if (budgetAgainstEvicting(cluster, cluster[pod])) continue;
            terminatePod(world, pod, {cluster::EventType::PodEvicted, retirement.manner.podMessage});
            hasActed = true;
        }
        if (hasActed || !isEmpty(cluster, cluster[id])) continue;
        if (!cluster[id].removedAt) deleteObject(world, cluster[id].object->key, true, true);
        m_nodes.erase(NodeId(id));
        return true;
    }
    return hasActed;
}

} // namespace stowage::controllers
