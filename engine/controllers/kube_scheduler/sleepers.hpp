#pragma once

#include "engine/controllers/kube_scheduler/needs.hpp"
#include "engine/controllers/kube_scheduler/size_tree.hpp"
#include "engine/placement/kernel.hpp"

namespace stowage::controllers {

/// Priority, then age, then the order of the input.
using QueuePosition = std::tuple<std::int64_t, Time, std::int64_t, std::int64_t, cluster::PodId>;
inline constexpr QueuePosition kFrontOfQueue{std::numeric_limits<std::int64_t>::min(), {}, 0, 0, {}};

/// Refused pods that are not tried again until there is the room that they need. Those that differ only in size are a
/// family, for which the room on a node is measured once each time that the node changes.
class Sleepers {
public:
    /// What it measures with.
    struct Means {
        cluster::Cluster& cluster;
        placement::Kernel& kernel;
    };

    bool empty() const { return m_beds.empty(); }
    bool has(const QueuePosition& position) const { return m_beds.contains(position); }
    /// False, and none is added, if there is room for them.
    bool add(Means means, std::span<const QueuePosition> positions, const Need& need);
    /// Gives whether it was there.
    bool remove(const QueuePosition& position);
    std::vector<QueuePosition> takeAll();

    /// Names the gang that has just started after a back-off, or none.
    void setRival(cluster::GroupId gang);
    /// Says that there may be more room than there was, or that the next search starts further forward.
    void reconsider() { m_areFirstsKnown = false; }
    /// Takes out those whose awaited node has changed.
    std::vector<QueuePosition> takeStirred(const cluster::Cluster& cluster);
    /// Takes out the first from `from` on that has room, unless it comes after `limit`.
    std::optional<QueuePosition> takeFirst(Means means, const QueuePosition& from, const QueuePosition* limit);
    /// Those that have no room now; or with `only`, that one if it has none.
    std::vector<cluster::PodId> withoutRoom(Means means, const QueuePosition* only);

private:
    struct Family {
        Need::Kind kind;
        std::shared_ptr<const cluster::PodShape> shape;
        SizeTree<QueuePosition> members;
        /// Of the nodes that have any, by the hash of their domain and then their slot.
        std::map<std::pair<std::size_t, std::size_t>, placement::Room> rooms;
        std::unordered_map<std::size_t, std::size_t> domainOfSlot;
        std::optional<std::size_t> changesSeen; ///< Not set if every node is to be measured.

        bool hasRoomFor(placement::Size size) const;
        void setRoom(std::size_t slot, std::size_t domain, placement::Room room);
    };
    struct Bed {
        int family = 0;
        placement::Size size;
        cluster::PodId sample;
        std::size_t awaitedSlot = 0;
    };

    void follow(const cluster::Cluster& cluster);
    int familyOf(cluster::Cluster& cluster, const Need& need);
    /// `sample` is one of its pods; a member's if it is not set.
    void measure(Means means, Family& family, cluster::PodId sample = {});
    void findFirstOf(Means means, int family, const QueuePosition& from);

    std::map<QueuePosition, Bed> m_beds;
    std::map<int, Family> m_families;
    std::map<Need::Kind, int> m_familyOfKind;
    int m_familiesMade = 0;
    /// For each family, a place before which no member has room. One with none that has is left out.
    std::set<std::pair<QueuePosition, int>> m_firsts;
    bool m_areFirstsKnown = false;
    std::set<std::pair<std::size_t, QueuePosition>> m_awaiting; ///< By the slot of the node.
    std::vector<QueuePosition> m_stirred;

    cluster::NodeRoll::Bookmark m_bookmark;
    std::vector<cluster::Stamp> m_stamps; ///< By slot.
    std::vector<std::size_t> m_changes;   ///< The slots that have changed since all families were last measured.
    cluster::Stamp m_commonStamp = 0;
    int m_nominations = 0;
    cluster::GroupId m_rival;
    std::vector<std::size_t> m_slotsOfRival;
    bool m_hasNewRival = false;
};

} // namespace stowage::controllers
