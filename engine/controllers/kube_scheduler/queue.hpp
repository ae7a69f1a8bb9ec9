#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::controllers {

/// The pods that wait for a node, in the order in which the scheduler takes them. It goes through them in passes, and
/// rests when a whole pass has found the cluster unchanged.
class SchedulingQueue {
public:
    /// Also for a pod that is in it already, which is then tried again.
    void add(const cluster::Cluster& cluster, cluster::PodId pod);
    void remove(const cluster::Cluster& cluster, cluster::PodId pod);

    bool has(const cluster::Cluster& cluster, cluster::PodId pod) const {
        return m_triedAt.contains(positionOf(cluster, pod));
    }

    /// The next pod that has not been tried on the cluster as it is now, if there is one. It then counts as tried.
    cluster::PodId next(const cluster::Cluster& cluster);
    void markTried(const cluster::Cluster& cluster, cluster::PodId pod);
    /// Says that the latest changes are the scheduler's own bindings. Those free nothing, so the pass goes on; after
    /// any other change it starts again, to give the pods at the front their turn first.
    void acceptOwnChanges(const cluster::Cluster& cluster) { m_knownStamp = cluster.stamp(); }

    /// Priority, then age, then the order of the input.
    using Position = std::tuple<std::int64_t, Time, std::int64_t, std::int64_t, cluster::PodId>;
    static Position positionOf(const cluster::Cluster& cluster, cluster::PodId pod);

private:
    using Entries = std::map<Position, std::optional<cluster::Stamp>>;

    /// Saves looking the cursor up, for each pod of a deep backlog. It is lost in a copy, whose entries are others.
    struct Bookmark {
        std::optional<Entries::iterator> entry;

        Bookmark() = default;
        Bookmark(const Bookmark&) {}
        Bookmark& operator=(const Bookmark&) = delete;
    };

    Entries m_triedAt;
    Bookmark m_bookmark;
    std::optional<Position> m_cursor; ///< Where the pass goes on; empty once it is over.
    cluster::Stamp m_passStamp = 0;
    cluster::Stamp m_knownStamp = 0;
};

} // namespace stowage::controllers
