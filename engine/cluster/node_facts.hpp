#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::cluster {

/// A fact about each node, found again only for those that have changed. It must rest on no more than a node's stamp
/// covers, and is zero for a node that has gone.
template <typename Value>
class NodeFacts {
public:
    /// `plain` takes nothing on trust. `count` is told of each value that goes (-1) or comes (+1).
    void refresh(const Cluster& cluster, bool plain, const auto& factOf, const auto& count) {
        const NodeRoll& roll = cluster.roll();
        const bool isAllStale = std::exchange(m_commonStamp, cluster.commonStamp()) != cluster.commonStamp() || plain;
        if (isAllStale) m_bookmark = {};
        m_facts.resize(roll.slots());
        roll.visitChanged(m_bookmark, [&](std::size_t slot) {
            auto& [stamp, value] = m_facts[slot];
            if (std::exchange(stamp, roll.stampIn(slot)) == roll.stampIn(slot) && !isAllStale) return;
            count(value, -1);
            value = roll.nodeIn(slot) ? factOf(cluster[roll.nodeIn(slot)]) : Value();
            count(value, 1);
        });
    }
    /// As of the last refresh, since which no node may have come.
    const Value& of(const Cluster& cluster, NodeId node) const { return m_facts[cluster.roll().slotOf(node)].second; }

private:
    std::vector<std::pair<Stamp, Value>> m_facts; ///< By slot.
    NodeRoll::Bookmark m_bookmark;
    Stamp m_commonStamp = 0;
};

} // namespace stowage::cluster
