#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// The nodes that an autoscaler is taking away: tainted at once, drained a little later, and deleted when empty.
class Retirements {
public:
    struct Manner {
        Name taint;
        Duration drainAfter{0};
        std::string nodeMessage;
        std::string podMessage;
    };

    void begin(World& world, cluster::NodeId node, Manner manner);
    /// Gives whether it did anything.
    bool advance(World& world);
    Time nextWake() const { return m_drains.next(); }

    bool has(cluster::NodeId node) const { return m_nodes.contains(node); }
    const std::set<cluster::NodeId>& nodes() const { return m_nodes; }
    /// How many more of the group's nodes could go before it is at its minimum.
    int spareNodesOf(const NodeGroup& group) const;

private:
    std::set<cluster::NodeId> m_nodes;
    Timers<cluster::NodeId> m_drains;
    std::map<cluster::NodeId, std::string> m_podMessages; ///< Of those that are still to be drained.
};

/// The pods that would have to go for the node to be taken away, less those that are going already.
std::vector<cluster::PodId> podsToMove(const cluster::Cluster& cluster, const cluster::Node& node);

} // namespace stowage::controllers
