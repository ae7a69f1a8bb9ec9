#pragma once

#include "engine/controllers/volcano/job.hpp"

#include <set>

namespace stowage::controllers::volcano {

/// Waiting jobs that differ only in age. What refuses the first refuses the rest, so a session's work goes with the
/// number of lanes, and not with the depth of the backlog. A job that is like no other has a lane to itself.
struct Lane {
    using Member = std::pair<std::pair<std::int64_t, Name>, JobId>;

    /// The Unschedulable Job Cache's.
    struct Record {
        unsigned wakeOn = 0; ///< 0 while it has none.
        Time retryAt{0};
        std::int64_t changes = 0; ///< How many the cluster had seen by then.
        int excused = 0;          ///< Members that were cached when a newcomer had the lane tried.
    };

    /// The one sum that last kept it from being admitted. While that is still too high, no vote is needed.
    struct Shortfall {
        int queue = -1; ///< -1 for the cluster's overcommit.
        int dimension = -1;
        double amount = 0;
    };

    JobId first; ///< Not set while it is empty.
    int size = 0;
    int queue = 0;
    bool isAdmitted = false;
    bool isShared = false;
    bool hasBestEffort = false;
    bool hasNominees = false;
    int kind = -1; ///< Of all its waiting tasks, if they are of one.
    int need = 1;  ///< How many of them must have room for any to keep it.
    Record record;
    Shortfall shortfall;
    std::set<Member> members;
    std::vector<std::int64_t> likeness;

    /// Not set after the last. The job need not be a member any more.
    JobId after(const Job& job) const {
        const auto next = members.upper_bound({job.seniority, job.id});
        return next == members.end() ? JobId() : next->second;
    }
};

class Lanes {
public:
    Lane& operator[](int lane) { return m_lanes[lane]; }
    const Lane& operator[](int lane) const { return m_lanes[lane]; }
    /// The lanes of jobs that have been enqueued, or of those that have not. Some may be empty until `sweep`.
    const std::vector<int>& inUse(bool admitted) const { return m_inUse[admitted ? 1 : 0]; }
    int waitingJobs() const { return m_waitingJobs; }

    /// Puts it in the lane of that likeness, or with none in a lane of its own. `traits` are for a new lane.
    void add(Job& job, const Lane& traits, const std::vector<std::int64_t>& likeness);
    void remove(Job& job);
    /// Frees the empty ones. Not within an action, which holds on to their numbers.
    void sweep();

private:
    std::vector<Lane> m_lanes;
    std::array<std::vector<int>, 2> m_inUse;
    std::vector<int> m_free;
    std::map<std::vector<std::int64_t>, int> m_laneOfLikeness;
    int m_waitingJobs = 0;
    bool m_hasEmpty = false;
};

} // namespace stowage::controllers::volcano
