#pragma once

#include "engine/controllers/scaling/retirements.hpp"
#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// Finds the nodes that are not needed, and retires those that have not been for long enough.
class ScaleDown {
public:
    /// Gives when to look again if nothing changes. `held` are the nodes on which waiting pods have been put.
    Time run(World& world, Sandbox& sandbox, const std::set<cluster::NodeId>& held, Time lastScaleUpAt,
             Retirements& retirements);

private:
    std::map<cluster::NodeId, Time> m_unneededSince;
};

/// Whether any pool has more nodes than its minimum.
bool couldShrink(const World& world);

} // namespace stowage::controllers
