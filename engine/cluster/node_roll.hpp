#pragma once

#include "engine/cluster/ids.hpp"
#include "engine/cluster/stamps.hpp"
#include "engine/core/name.hpp"
#include "engine/core/shared.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace stowage::cluster {

/// Which nodes exist, in what order, and which have changed.
class NodeRoll {
public:
    using Zone = std::pair<Name, Name>; ///< With its region.
    /// How much of the journal a reader has seen. One that has seen none of it starts below zero.
    struct Bookmark {
        std::int64_t entries = -1;
    };

    /// Also for a node that is on it already. The order is as it was until `reorder`.
    void enrol(NodeId node, Zone zone);
    void strike(NodeId node);
    void reorder();

    /// The scheduler's: one from each zone in turn.
    const std::vector<NodeId>& order() const { return m_order; }
    bool hasOneZone() const { return m_zones.size() <= 1; }
    /// A number below `slots()` that no other node that exists has, for tables that should not grow with all the nodes
    /// that ever did. Those that have gone share zero.
    std::size_t slotOf(NodeId node) const {
        const auto at = static_cast<std::size_t>(node.index);
        return (*m_slots[at / kPageSize])[at % kPageSize];
    }
    std::size_t slots() const { return m_stamps.size(); }
    /// Not set for a slot that is free.
    NodeId nodeIn(std::size_t slot) const { return m_tenants[slot]; }

    Stamp stamp(NodeId node) const { return m_stamps[slotOf(node)]; }
    Stamp stampIn(std::size_t slot) const { return m_stamps[slot]; }
    void setStamp(NodeId node, Stamp stamp) { setStampIn(slotOf(node), stamp); }

    /// Visits each slot whose stamp may have changed since the bookmark, some more than once, and moves that on.
    void visitChanged(Bookmark& bookmark, const auto& visit) const {
        const std::int64_t unread = m_journal.end() - std::exchange(bookmark.entries, m_journal.end());
        if (unread > std::ssize(m_journal.slots) || unread > std::ssize(m_stamps))
            for (std::size_t slot = 1; slot < m_stamps.size(); ++slot) visit(slot);
        else
            for (const std::size_t slot : std::span(m_journal.slots).last(static_cast<std::size_t>(unread)))
                if (slot > 0) visit(slot);
    }

private:
    /// A copy starts with no entries, which only has a reader that was behind look at every slot.
    struct Journal {
        Journal() = default;
        Journal(const Journal& other) : start(other.end()) {}
        Journal(Journal&&) = default;
        Journal& operator=(const Journal& other) { return *this = Journal(other); }
        Journal& operator=(Journal&&) = default;
        ~Journal() = default;

        std::int64_t end() const { return start + std::ssize(slots); }

        std::int64_t start = 0;
        std::vector<std::uint32_t> slots;
    };

    static constexpr std::size_t kPageSize = 2048;

    void setSlot(NodeId node, std::uint32_t slot);
    void setStampIn(std::size_t slot, Stamp stamp);

    std::vector<Shared<std::array<std::uint32_t, kPageSize>>> m_slots; ///< By node index.
    NodeId m_nextNew{0};
    std::vector<NodeId> m_tenants{NodeId()};
    std::vector<Stamp> m_stamps{0};
    std::vector<std::uint32_t> m_freeSlots;
    Journal m_journal;
    std::vector<std::pair<Zone, std::vector<NodeId>>> m_zones;
    std::vector<NodeId> m_order;
    bool m_isInOrder = true;
};

} // namespace stowage::cluster
