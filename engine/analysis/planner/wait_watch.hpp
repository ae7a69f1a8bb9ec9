#pragma once

#include "engine/analysis/planner/census.hpp"
#include "engine/analysis/planner/problem.hpp"

#include <unordered_map>

namespace stowage::analysis::planner {

/// Follows a run, and times how long each job and service lacks room: before it starts, and after every setback. A pod
/// that is stuck on dead hardware has its room, and no purchase would help it.
class WaitWatch {
public:
    WaitWatch(const std::vector<Ask>& asks, std::size_t targets);

    /// After each instant.
    void look(const cluster::Cluster& cluster, Time now);
    bool anyWaits() const;
    /// The oldest first.
    std::vector<cluster::WorkloadId> stillWaiting() const;
    /// What the figures are sure to reach, whatever happens next.
    WaitFigures soFar(Time now) const;
    /// What still waits, or never came, was never served.
    WaitFigures atEnd() const;

private:
    struct Member {
        int target = 0;
        bool isService = false;
        std::size_t ask = 0;
        std::optional<Time> lastRun; ///< Of a CronJob, whose Jobs are followed in its place.
    };

    struct WatchedWorkload {
        cluster::WorkloadId id;
        Member member;
        bool isWaiting = true;
        Time lacksSince = kNever;
        Duration waited{0}; ///< A job's in all; a service's longest stretch.
    };

    /// False once it has ended.
    static bool update(WatchedWorkload& followed, const cluster::Cluster& cluster, Time now);
    WaitFigures figuresOf(std::vector<std::vector<Duration>> waits) const;

    std::shared_ptr<const std::unordered_map<api::ObjectKey, Member>> m_members;
    std::vector<bool> m_hasCome; ///< By ask.
    std::vector<std::size_t> m_jobCounts;
    std::vector<std::vector<Duration>> m_endedWaits; ///< Those above 0, by target.
    std::vector<WatchedWorkload> m_followed;
    std::size_t m_seen = 0;
};

} // namespace stowage::analysis::planner
