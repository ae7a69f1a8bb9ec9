#include "engine/cluster/cluster.hpp"

#include <algorithm>

namespace stowage::cluster {
namespace {

std::string faultOfNode(const Cluster& cluster, const Node& node) {
    Amounts requested;
    for (const PodId id : node.pods) {
        if (cluster[id].node != node.id) return fmt::format("it lists {}, which is elsewhere", cluster[id].name);
        requested.add(cluster[id].shape->requests, 1);
    }
    if (requested != node.requested) return "what it counts as requested is not the sum over its pods";
    return std::ranges::is_sorted(node.pods) ? "" : "its pods are out of order";
}

std::string faultOfPod(const Cluster& cluster, const Pod& pod) {
    if (pod.node && pod.ended()) return "it has ended, and still takes room";
    if (pod.node && !std::ranges::binary_search(cluster[pod.node].pods, pod.id)) return "its node does not list it";
    if (pod.nominated && std::ranges::count(cluster[pod.nominated].nominated, pod.id) != 1)
        return "the node that it is promised does not list it";
    for (const DeviceId unit : pod.pluginUnits)
        if (const PodId holder = cluster[unit].pluginHolder; pod.node && holder && holder != pod.id)
            return fmt::format("{} holds one of its devices", cluster[holder].name);
    return {};
}

std::string faultOfClaim(const Cluster& cluster, const Claim& claim, ClaimId id) {
    if (!std::ranges::is_sorted(claim.users)) return "its users are out of order";
    for (const AllocatedDevice& held : claim.allocation ? claim.allocation->devices : std::vector<AllocatedDevice>())
        if (!held.adminAccess && std::ranges::count(cluster[held.device].claims, id) == 0)
            return fmt::format("its device {} does not list it", cluster[held.device].name);
    return {};
}

} // namespace

std::string Cluster::findBrokenInvariant() const {
    if (m_openTransactions > 0) return "a transaction is open";
    for (const Node& node : m_nodes)
        if (const std::string fault = faultOfNode(*this, node); !fault.empty())
            return fmt::format("node {}: {}", node.name, fault);
    int nominations = 0;
    std::map<int, int> placedByPriority;
    for (const Pod& pod : m_pods) {
        if (const std::string fault = faultOfPod(*this, pod); !fault.empty())
            return fmt::format("pod {}: {}", pod.name, fault);
        if (m_livePods.has(pod.id) == pod.ended()) return fmt::format("pod {}: the roster has it wrong", pod.name);
        nominations += pod.nominated ? 1 : 0;
        if (pod.node) ++placedByPriority[pod.shape->priority];
    }
    for (ClaimId id{0}; id != m_claims.nextId(); ++id.index)
        if (const std::string fault = faultOfClaim(*this, m_claims[id], id); !fault.empty())
            return fmt::format("claim {}: {}", m_claims[id].name, fault);
    if (nominations != m_nominations) return "the count of nominations is wrong";
    return placedByPriority == m_placedByPriority ? "" : "the count of placed pods by priority is wrong";
}

} // namespace stowage::cluster
