#include "engine/controllers/karpenter/launcher.hpp"

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;

bool canDeliver(const NodeGroup& group, CapacityType capacity) {
    return stockOf(group, capacity) > 0 && group.factory->pool().provisionDelay <= 15min;
}

} // namespace

Name Launcher::launch(World& world, const Offering& offering, Purchase::Motive motive,
                      std::vector<cluster::WorkloadId> boughtFor, std::map<Name, Ordinals>& ordinals) {
    const NodeGroup& group = world.nodeGroups.at(offering.pool);
    const CapacityType capacity = offering.terms->capacity;
    if (canDeliver(group, capacity)) {
        const int ordinal = ordinals.try_emplace(offering.pool, world, group).first->second.take(offering.zone);
        const auto terms = std::make_shared<Purchase>(*offering.terms);
        terms->motive = motive;
        orderNodes(world, offering.pool, {{ordinal, terms, std::move(boughtFor)}}, false);
        return nodeNameOf(offering.pool, ordinal);
    }
    if (!m_avoided.has({offering.pool, capacity}))
        world.record(
            cluster::EventType::ScaleUpFailed, group.factory->pool().key,
            stockOf(group, capacity) == 0
                ? fmt::format("insufficient capacity ({})", offering.terms->labels.valueOf(api::kCapacityTypeLabel))
                : "its nodes do not register within 15m");
    avoid({offering.pool, capacity}, world.now);
    return {};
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
