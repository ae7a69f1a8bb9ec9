#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Takes spot nodes back, at random or when the timeline says so, after two minutes' warning.
class SpotMarket {
public:
    void observe(const Change& change);
    /// Draws how long a node that has just been delivered will last.
    void noteDelivery(const World& world, const api::NodePool& pool, cluster::NodeId node);
    /// Gives whether it did anything. Adds to `emptied` the pool of each node whose time ran out, whether or not it was
    /// still there.
    bool advance(World& world, std::vector<Name>& emptied);
    /// For a node that has gone for another reason, before any warning.
    void forget(cluster::NodeId node) { m_warnings.cancel(node); }
    Time nextWake() const { return std::min(m_warnings.next(), m_removals.next()); }

private:
    std::vector<std::shared_ptr<const api::TimelineEntry>> m_actions;
    Timers<cluster::NodeId> m_warnings;
    Timers<cluster::NodeId> m_removals;
};

} // namespace stowage::controllers
