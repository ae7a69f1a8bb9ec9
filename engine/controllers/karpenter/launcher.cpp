#include "engine/controllers/karpenter/launcher.hpp"

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;

constexpr Duration kLongestLaunch = 15min;

bool canDeliver(const NodeGroup& group, CapacityType capacity) {
    return stockOf(group, capacity) > 0 && group.factory->pool().provisionDelay <= kLongestLaunch;
}

} // namespace

Name Launcher::launch(World& world, const Offering& offering, Purchase::Motive motive,
                      std::vector<cluster::WorkloadId> boughtFor, std::map<Name, Ordinals>& ordinals) {
    const NodeGroup& group = world.nodeGroups.at(offering.pool);
    const CapacityType capacity = offering.terms->capacity;
    if (stockOf(group, capacity) > 0) {
        const int ordinal = ordinals.try_emplace(offering.pool, world, group).first->second.take(offering.zone);
        orderNodes(world, offering.pool, {{ordinal, offering.terms, std::move(boughtFor), motive}}, false);
        m_overdueAt = std::min(m_overdueAt, firstOverdueAt(group, kLongestLaunch));
        return nodeNameOf(offering.pool, ordinal);
    }
    if (!m_avoided.has({offering.pool, capacity}))
        world.record(
            cluster::EventType::ScaleUpFailed, group.factory->pool().key,
            fmt::format("insufficient capacity ({})", offering.terms->labels.valueOf(api::kCapacityTypeLabel)));
    avoid({offering.pool, capacity}, world.now);
    return {};
}

bool Launcher::advance(World& world) {
    if (m_overdueAt > world.now) return m_avoided.takeDue(world.now).has_value();
    m_overdueAt = kNever;
    for (auto& [name, group] : world.nodeGroups) {
        const std::vector<CapacityType> cancelled = cancelLateOrders(world, group, kLongestLaunch);
        for (const CapacityType capacity : cancelled) avoid({name, capacity}, world.now);
        if (!cancelled.empty())
            world.record(cluster::EventType::ScaleUpFailed, group.factory->pool().key,
                         "its nodes did not register within 15m");
        m_overdueAt = std::min(m_overdueAt, firstOverdueAt(group, kLongestLaunch));
    }
    return true;
}

void Launcher::avoid(const Market& market, Time now) {
    m_avoided.set(market, now + 3min);
    m_everAvoided.insert(market);
}

std::set<Market> Launcher::unavailable(const World& world) const {
    // What is still out of stock, or never comes in time, is passed over without a try that would keep the run going.
    std::set<Market> markets;
    for (const Market& market : m_everAvoided)
        if (const auto group = world.nodeGroups.find(market.first);
            m_avoided.has(market) || (group != world.nodeGroups.end() && !canDeliver(group->second, market.second)))
            markets.insert(market);
    return markets;
}

} // namespace stowage::controllers
