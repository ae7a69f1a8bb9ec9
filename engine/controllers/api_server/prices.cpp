#include "engine/controllers/api_server/prices.hpp"

namespace stowage::controllers {

bool hasPrice(const api::NodePool& pool, CapacityType capacity) {
    if (capacity == CapacityType::Reserved) return pool.hasReservedPrice;
    return capacity == CapacityType::Spot && pool.spot ? pool.hasSpotPrice : pool.hasPrice;
}

int unpricedNodesOf(const api::NodePool& pool, const cluster::PoolSample& statement) {
    const auto unpriced = [&pool](CapacityType capacity, int nodes) { return hasPrice(pool, capacity) ? 0 : nodes; };
    return unpriced(CapacityType::Reserved, statement.reserved) + unpriced(CapacityType::Spot, statement.spot) +
           unpriced(CapacityType::OnDemand, statement.nodes - statement.spot - statement.reservedInUse);
}

} // namespace stowage::controllers
