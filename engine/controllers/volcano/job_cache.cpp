#include "engine/controllers/volcano/job_cache.hpp"

#include "engine/controllers/volcano/votes.hpp"

#include <fmt/ranges.h>

namespace stowage::controllers::volcano {
namespace {

constexpr Duration kLongestSkip = std::chrono::minutes(5), kWatchdogPeriod = std::chrono::minutes(1);
/// A record that is made just after one look of the watchdog is just too young five looks later.
constexpr Duration kRetryPeriod = kLongestSkip + kWatchdogPeriod;

std::int64_t retriesUpTo(const Lane::Record& record, Time time) {
    return time < record.retryAt ? 0 : (time - record.retryAt) / kRetryPeriod + 1;
}

/// 0 where the plugin has no hints, so that a job which it refuses is never cached.
unsigned hintsOfQueue(const Policy& policy) {
    if (policy.isHierarchical()) return 0;
    return JobCache::kQueueChanged | JobCache::kNodeChanged |
           (policy.has(Plugin::Proportion) ? JobCache::kQuotaFreed : JobCache::kOwnQuotaFreed);
}

unsigned hintsFor(Session& session, const Lane& lane) {
    State& state = session.state;
    // The commonest case of a full cluster, told without a vote.
    if (lane.shortfall.queue < 0 && stillHolds(state, lane.shortfall) &&
        state.policy.voters(Hook::JobEnqueued).front().plugin == Plugin::Overcommit)
        return 0;
    const Job& job = state.jobs[lane.first];
    if (job.hasEnough() || job.isTouched) return 0;
    if (!lane.isAdmitted) {
        const std::optional<Veto> veto = vetoOfEnqueue(state, session.world, job);
        const bool isByQueue = veto && veto->cause != Veto::Cause::Overcommitted &&
                               veto->cause != Veto::Cause::HasItsShare && veto->cause != Veto::Cause::OverResourceQuota;
        return isByQueue ? hintsOfQueue(state.policy) : 0;
    }
    if (!isValid(state, job) || job.hasTopology() || !job.spec->antiAffinity.empty() || isOverused(state, job.queue))
        return 0;
    unsigned hints = 0;
    for (const Task& task : job.tasks) {
        if (!task.isWaiting()) continue;
        hints |= JobCache::kPodLeftNode | JobCache::kNodeChanged;
        const cluster::Pod& pod = session.world.cluster[task.pod];
        if (!pod.claims.empty() || !pod.spec->volumes.empty()) hints |= JobCache::kDevicesOrVolumes;
        if (!state.kinds[task.kind].isPlain) hints |= JobCache::kPodPlaced;
        if (vetoOfTask(state, session.world.cluster, job, task) ||
            vetoOfRequest(state, job.queue, state.requestOf(task), lane.need)) {
            if (hintsOfQueue(state.policy) == 0) return 0;
            hints |= hintsOfQueue(state.policy);
        }
        if (lane.kind >= 0) break;
    }
    return hints;
}

} // namespace

void JobCache::hear(unsigned news, int queueWithFreedQuota) {
    ++m_changes;
    m_news |= news | (queueWithFreedQuota >= 0 ? unsigned{kQuotaFreed} : 0U);
    if (queueWithFreedQuota >= 0 && std::ranges::count(m_freedQueues, queueWithFreedQuota) == 0)
        m_freedQueues.push_back(queueWithFreedQuota);
}

Tenancy::Evaluations JobCache::evaluations(const State& state, Time now) const {
    Tenancy::Evaluations counts = m_counts;
    counts.by = kTitle;
    const std::int64_t sessions = std::max(Duration{0}, now - m_lastSession) / kPeriod;
    counts.made += sessions * (m_waiting - m_cached);
    counts.skipped += sessions * m_cached;
    if (now < m_firstExpiry) return counts;
    for (const bool admitted : {false, true})
        for (const int index : state.lanes.inUse(admitted))
            if (const Lane& lane = state.lanes[index]; lane.record.wakeOn != 0) {
                counts.made += retriesUpTo(lane.record, now) * lane.size;
                counts.skipped -= retriesUpTo(lane.record, now) * lane.size;
            }
    return counts;
}

void JobCache::open(Session& session) {
    Lanes& lanes = session.state.lanes;
    const Time now = session.world.now;
    m_counts = evaluations(session.state, now - kPeriod);
    m_counts.cacheIsOn = session.world.cluster.release().has(api::Gate::UnschedulableJobCache);
    const unsigned news = std::exchange(m_news, 0);
    if (m_cached > 0 && (news != 0 || now >= m_firstExpiry))
        for (const bool admitted : {false, true})
            for (const int index : lanes.inUse(admitted)) {
                Lane::Record& record = lanes[index].record;
                if (record.wakeOn == 0) continue;
                record.retryAt = retryAfter(record, now - kPeriod);
                if ((record.wakeOn & news) != 0 || record.retryAt <= now ||
                    ((record.wakeOn & kOwnQuotaFreed) != 0 &&
                     std::ranges::count(m_freedQueues, lanes[index].queue) > 0))
                    record = {};
            }
    m_freedQueues.clear();
}

void JobCache::count(const Lanes& lanes) {
    int skipped = 0;
    if (m_cached > 0)
        for (const bool admitted : {false, true})
            for (const int index : lanes.inUse(admitted)) {
                const Lane& lane = lanes[index];
                skipped += lane.record.wakeOn != 0 ? lane.size : std::min(lane.size, lane.record.excused);
            }
    m_counts.skipped += skipped;
    m_counts.made += lanes.waitingJobs() - skipped;
}

void JobCache::close(Session& session) {
    Lanes& lanes = session.state.lanes;
    m_lastSession = session.world.now;
    m_waiting = lanes.waitingJobs();
    m_cached = 0;
    m_nextRetry = m_firstExpiry = kNever;
    if (!m_counts.cacheIsOn) return;
    const Time retryAt = ((m_lastSession + kLongestSkip) / kWatchdogPeriod + 1) * kWatchdogPeriod;
    for (const bool admitted : {false, true})
        for (const int index : lanes.inUse(admitted)) {
            Lane& lane = lanes[index];
            if (lane.record.wakeOn == 0) lane.record = {hintsFor(session, lane), retryAt, m_changes};
            if (lane.record.wakeOn == 0) continue;
            m_cached += lane.size;
            m_firstExpiry = std::min(m_firstExpiry, lane.record.retryAt);
            if (lane.record.changes != m_changes) m_nextRetry = std::min(m_nextRetry, lane.record.retryAt);
        }
}

Time JobCache::retryAfter(const Lane::Record& record, Time now) {
    return record.retryAt + retriesUpTo(record, now) * kRetryPeriod;
}

std::string JobCache::describeWait(const Lane::Record& record) {
    constexpr std::pair<unsigned, std::string_view> kWords[] = {{kPodLeftNode | kQuotaFreed, "a pod to end"},
                                                                {kOwnQuotaFreed, "a pod of its queue to end"},
                                                                {kPodPlaced, "a pod to be placed"},
                                                                {kDevicesOrVolumes, "devices or volumes to change"},
                                                                {kQueueChanged, "a queue to be edited"}};
    std::vector<std::string_view> waits;
    for (const auto& [news, words] : kWords)
        if ((record.wakeOn & news) != 0) waits.push_back(words);
    return fmt::format("{}, or a node to join or change", fmt::join(waits, ", "));
}

} // namespace stowage::controllers::volcano
