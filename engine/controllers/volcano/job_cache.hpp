#pragma once

#include "engine/controllers/tenancy.hpp"
#include "engine/controllers/volcano/session.hpp"

namespace stowage::controllers::volcano {

/// The Unschedulable Job Cache, whose records are kept on the lanes, and the count of what the real scheduler looks at.
/// That one holds a session every second; those in which nothing can have changed are counted here, but not run.
class JobCache {
public:
    /// What a record can be woken by.
    enum News : unsigned {
        kPodLeftNode = 1U << 0U,
        kPodPlaced = 1U << 1U,
        kNodeChanged = 1U << 2U,
        kDevicesOrVolumes = 1U << 3U,
        kQueueChanged = 1U << 4U,
        kQuotaFreed = 1U << 5U,
        kOwnQuotaFreed = 1U << 6U,
    };

    /// Of any change at all, whether or not it is news to a record.
    void hear(unsigned news = 0, int queueWithFreedQuota = -1);
    /// Drops the records that the news, or the watchdog, has woken.
    void open(Session& session);
    /// Once the lanes are up to date.
    void count(const Lanes& lanes);
    /// Records the jobs that are still refused.
    void close(Session& session);
    /// When the watchdog next frees a job for which something has changed unannounced.
    Time nextRetry() const { return m_nextRetry; }

    Tenancy::Evaluations evaluations(const State& state, Time now) const;
    static std::string describeWait(const Lane::Record& record);
    static Time retryAfter(const Lane::Record& record, Time now);

private:
    unsigned m_news = 0;
    std::vector<int> m_freedQueues;
    std::int64_t m_changes = 0;
    Time m_nextRetry = kNever;
    Time m_firstExpiry = kNever;
    Time m_lastSession{0};
    int m_waiting = 0; ///< As the last session ended.
    int m_cached = 0;
    Tenancy::Evaluations m_counts;
};

} // namespace stowage::controllers::volcano
