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
        // From the start of the drain.
        Duration leastTime{0};
        Duration lookEvery{1};         ///< For whether the node is empty.
        Duration giveUpAfter = kNever; ///< If a pod cannot be evicted by then, the node stays.
        Duration forceAfter = kNever;  ///< By then the node goes, whatever holds it.

        Duration longestGrace = kNever;
    };

    void begin(World& world, cluster::NodeId node, Manner manner);
    /// For a node that was begun with a `drainAfter` of kNever.
    void drainNow(const World& world, cluster::NodeId node);
    void cancel(World& world, cluster::NodeId node);
    /// Gives whether it did anything.
    bool advance(World& world);
    Time nextWake() const { return m_drains.next(); }

    bool has(cluster::NodeId node) const { return m_nodes.contains(node); }
    /// How many drains in a row it has given up, with no pod evicted and no node removed.
    int futileDrains() const { return m_futileDrains; }
    std::size_t count() const { return m_nodes.size(); }
    std::vector<cluster::NodeId> nodes() const;
    /// Whether any of them still has pods of its own, going or not.
    bool isDraining(const cluster::Cluster& cluster) const;
    /// How many more of the group's nodes could go before it is at its minimum.
    int spareNodesOf(const NodeGroup& group) const;

private:
    struct Retirement {
        Manner manner;
        Time drainedSince = kNever;
        Time lastEvictionAt{0};
    };

    /// Gives whether it evicted any.
    bool evict(World& world, cluster::NodeId node, Retirement& retirement, Time& lookAgainAt);

    std::map<cluster::NodeId, Retirement> m_nodes;
    Timers<cluster::NodeId> m_drains;
    int m_futileDrains = 0;
};

/// Gives the node this taint, or takes those of its key away.
void setTaint(World& world, cluster::NodeId node, const api::Taint& taint, bool isOn);
/// Until when `karpenter.sh/do-not-disrupt` protects the pod; 0 if it does not.
Time protectedUntil(const cluster::Pod& pod);
/// Karpenter evicts no such pod, since it would only land there again.
bool toleratesDisruption(const cluster::Pod& pod);

/// The pods that would have to go for the node to be taken away, less those that are going already.
std::vector<cluster::PodId> podsToMove(const cluster::Cluster& cluster, const cluster::Node& node);

} // namespace stowage::controllers
