#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::analysis {

struct PoolAccount {
    cluster::PoolSample now;
    double cost = 0; ///< Over the run so far.
};

/// Every pool that there has been, in order of name.
std::vector<PoolAccount> listPools(const controllers::World& world);

} // namespace stowage::analysis
