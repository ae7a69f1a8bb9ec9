#pragma once

#include "engine/controllers/api_server/purchases.hpp"

namespace stowage::controllers {

/// Whether the pool says what a node costs on those terms. One that does not is billed nothing, which is not its cost.
bool hasPrice(const api::NodePool& pool, CapacityType capacity);
/// How many of the statement's nodes, reserved ones included, are on terms that have no price.
int unpricedNodesOf(const api::NodePool& pool, const cluster::PoolSample& statement);

} // namespace stowage::controllers
