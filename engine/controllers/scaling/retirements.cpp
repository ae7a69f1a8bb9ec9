#include "engine/controllers/scaling/retirements.hpp"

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
    world.record(cluster::EventType::ScaleDown, world.cluster[id], std::move(manner.nodeMessage));
    m_nodes.insert(id);
    m_drains.set(id, world.now + manner.drainAfter);
    m_podMessages[id] = std::move(manner.podMessage);
}

int Retirements::spareNodesOf(const NodeGroup& group) const {
    const auto staying = std::ranges::count_if(group.nodes, [this](const auto& entry) { return !has(entry.second); });
    return static_cast<int>(staying) - group.factory->pool().minReplicas;
}

bool Retirements::advance(World& world) {
    const cluster::Cluster& cluster = world.cluster;
    if (const auto node = m_drains.takeDue(world.now)) {
        const std::string message = std::move(m_podMessages.extract(*node).mapped());
        for (const PodId pod : podsToMove(cluster, cluster[*node]))
            terminatePod(world, pod, {cluster::EventType::PodEvicted, message});
        return true;
    }
    const auto isEmpty = [&](NodeId node) {
        return !m_drains.has(node) &&
               (cluster[node].failedAt || std::ranges::all_of(cluster[node].pods, [&](PodId pod) {
                    return belongsToNode(cluster, cluster[pod]);
                }));
    };
    const auto empty = std::ranges::find_if(m_nodes, isEmpty);
    if (empty == m_nodes.end()) return false;
    if (!cluster[*empty].removedAt) deleteObject(world, cluster[*empty].object->key, true, true);
    m_nodes.erase(empty);
    return true;
}

} // namespace stowage::controllers
