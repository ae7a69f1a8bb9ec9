#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// The nodes that an autoscaler is taking away: tainted at once, drained a little later, and deleted when empty.
class Retirements {
public:
    void begin(World& world, cluster::NodeId node, Name taint, Duration drainAfter);
    /// Gives whether it did anything.
    bool advance(World& world);
    Time nextWake() const { return m_drains.next(); }

    bool has(cluster::NodeId node) const { return m_nodes.contains(node); }
    const std::set<cluster::NodeId>& nodes() const { return m_nodes; }

private:
    std::set<cluster::NodeId> m_nodes;
    Timers<cluster::NodeId> m_drains;
};

/// The pods that would have to go for the node to be taken away, less those that are going already.
std::vector<cluster::PodId> podsToMove(const cluster::Cluster& cluster, const cluster::Node& node);

} // namespace stowage::controllers
