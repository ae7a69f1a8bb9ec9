#pragma once

#include "engine/controllers/kube_scheduler/sleepers.hpp"

namespace stowage::controllers {

/// The pods that wait for a node, in the order in which the scheduler takes them. It goes through them in passes, and
/// rests when a whole pass has found the cluster unchanged. A pass skips those that sleep and have no room.
class SchedulingQueue {
public:
    using Position = QueuePosition;
    static Position positionOf(const cluster::Cluster& cluster, cluster::PodId pod);

    /// Also for a pod that is in it already, which is then tried again.
    void add(const cluster::Cluster& cluster, cluster::PodId pod);
    void remove(const cluster::Cluster& cluster, cluster::PodId pod);
    bool has(const cluster::Cluster& cluster, cluster::PodId pod) const;

    /// The next pod that has not been tried on the cluster as it is now, if there is one. It then counts as tried.
    cluster::PodId next(Sleepers::Means means);
    /// It wakes, if it slept.
    void markTried(const cluster::Cluster& cluster, cluster::PodId pod);
    /// Says that the latest changes are the scheduler's own bindings. Those free nothing, so the pass goes on; after
    /// any other change it starts again, to give the pods at the front their turn first.
    void acceptOwnChanges(const cluster::Cluster& cluster) { m_knownStamp = cluster.stamp(); }

    /// Has them sleep, unless there is room for them.
    void lull(Sleepers::Means means, std::span<const cluster::PodId> pods, const Need& need);
    /// Has it sleep until it is added again, whatever the room.
    void park(const cluster::Cluster& cluster, cluster::PodId pod);
    /// The next pass tries it, or them all.
    void wake(const cluster::Cluster& cluster, cluster::PodId pod);
    void wakeAll();
    void setRival(cluster::GroupId gang) { m_sleepers.setRival(gang); }
    /// Those that a cycle is sure to refuse now; or with `only`, that one if it is.
    std::vector<cluster::PodId> soundAsleep(Sleepers::Means means, cluster::PodId only);

private:
    using Entries = std::map<Position, std::optional<cluster::Stamp>>;

    bool empty() const { return m_triedAt.empty() && m_sleepers.empty() && m_parked.empty(); }
    bool rouse(const Position& position) { return m_sleepers.remove(position) || m_parked.erase(position) > 0; }
    void wakeStirred(const cluster::Cluster& cluster);

    Entries m_triedAt; ///< Of those that are awake.
    Sleepers m_sleepers;
    std::set<Position> m_parked;
    std::optional<Position> m_cursor; ///< Where the pass goes on; empty once it is over.
    cluster::Stamp m_passStamp = 0;
    cluster::Stamp m_knownStamp = 0;
};

} // namespace stowage::controllers
