#include "engine/controllers/karpenter/spare_room.hpp"

#include "engine/controllers/karpenter/planner.hpp"
#include "engine/placement/devices/extended_resources.hpp"

namespace stowage::controllers {

SpareRoom::SpareRoom(const World& world, const std::set<cluster::NodeId>& leaving,
                     const std::set<cluster::NodeId>& unsettled)
    : m_world(world), m_leaving(leaving), m_unsettled(unsettled) {}

const SpareRoom::Gaps* SpareRoom::gapsOf(Name resource) {
    auto known = std::ranges::find(m_gaps, resource, [](const auto& entry) { return entry.first; });
    if (known != m_gaps.end()) return known->second ? &*known->second : nullptr;
    std::optional<Gaps>& gaps = m_gaps.emplace_back(resource, std::nullopt).second;
    if (placement::classServing(m_world.cluster, resource)) return nullptr;
    gaps.emplace();
    for (const cluster::NodeId id : m_world.cluster.nodeOrder()) {
        const cluster::Node& node = m_world.cluster.nodes().peek(id);
        if (const std::int64_t free = node.allocatable[resource] - node.requested[resource];
            free > 0 && !m_leaving.contains(id) && !m_unsettled.contains(id))
            gaps->emplace_back(free, id);
    }
    std::ranges::sort(*gaps, std::greater());
    return &*gaps;
}

std::int64_t SpareRoom::mostOnNewNode(Name resource, double price) const {
    std::int64_t most = 0;
    for (const auto& [name, group] : m_world.nodeGroups) {
        const api::NodePool& pool = group.factory->pool();
        const auto isCheaper = [&](CapacityType capacity) { return rankingPriceOf(pool, capacity) < price; };
        if (isCheaper(CapacityType::OnDemand) || isCheaper(CapacityType::Spot) ||
            (pool.reservation.nodes > 0 && isCheaper(CapacityType::Reserved)))
            most = std::max(most, cluster::Amounts(group.factory->sample()->allocatable)[resource]);
    }
    return most;
}

bool SpareRoom::couldTake(std::span<const cluster::NodeId> nodes, double price) {
    const cluster::Cluster& cluster = m_world.cluster;
    std::vector<const cluster::Amounts*> requests;
    cluster::Amounts wanted;
    for (const cluster::NodeId node : nodes)
        for (const cluster::PodId pod : reschedulablePods(cluster, cluster[node]))
            wanted.add(*requests.emplace_back(&cluster[pod].shape->requests), 1);
    // GPUs, which are named last, are what runs out first.
    for (auto entry = wanted.end(); entry != wanted.begin();) {
        const auto [resource, total] = *--entry;
        const Gaps* gaps = gapsOf(resource);
        if (!gaps) continue;
        std::int64_t least = total, largest = 0;
        for (const cluster::Amounts* each : requests)
            if (const std::int64_t amount = (*each)[resource]; amount > 0) {
                least = std::min(least, amount);
                largest = std::max(largest, amount);
            }
        std::int64_t room = mostOnNewNode(resource, price), widest = room;
        for (auto gap = gaps->begin(); gap != gaps->end() && gap->first >= least && (room < total || widest < largest);
             ++gap) {
            if (std::ranges::count(nodes, gap->second) > 0) continue;
            if (gap->first < largest && widest < largest) return false;
            room += gap->first;
            widest = std::max(widest, gap->first);
        }
        if (room < total || widest < largest) return false;
    }
    return true;
}

} // namespace stowage::controllers
