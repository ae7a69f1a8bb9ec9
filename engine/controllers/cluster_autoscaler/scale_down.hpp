#pragma once

#include "engine/controllers/scaling/retirements.hpp"
#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// Pods below this cause no scale-up and hold up no scale-down.
constexpr int kLeastPriorityThatCounts = -10;

/// Finds the nodes that are not needed, and retires those that have not been for long enough.
class ScaleDown {
public:
    /// Gives when to look again if nothing changes. `held` are the nodes on which waiting pods have been put.
    Time run(World& world, Sandbox& sandbox, const std::set<cluster::NodeId>& held, Time lastScaleUpAt,
             Retirements& retirements);

private:
    std::map<cluster::NodeId, Time> m_unneededSince;
};

/// How full it takes a node to be by the devices of its own slices; empty if it has none, or has GPUs as a resource.
std::optional<double> deviceUtilizationOf(const cluster::Cluster& cluster, const cluster::Node& node);
/// Whether an annotation, or one of its pods, keeps the node however empty it is.
bool isPinned(const World& world, const cluster::Node& node);
/// Whether any pool has more nodes than its minimum.
bool couldShrink(const World& world);

} // namespace stowage::controllers
