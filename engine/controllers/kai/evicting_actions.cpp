#include "engine/controllers/kai/actions.hpp"
#include "engine/controllers/kai/victim_search.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/random.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

using Sources = std::vector<VictimLine::Source>;

constexpr int kFewLanes = 48;

/// Of the job's waiting pods, the least first.
std::vector<const Load*> sizesOf(const Job& job) {
    std::vector<const Load*> sizes;
    for (const auto& [ask, pods] : job.pending) sizes.insert(sizes.end(), pods, &ask->size);
    std::ranges::stable_sort(sizes, {}, [](const Load* size) { return (*size)[kGpu]; });
    return sizes;
}

/// Whether the test holds of any pair of their pods.
bool anyPair(const Job& left, const Job& right, bool (*test)(const Load&, const Load&)) {
    if (left.pending.size() == 1 && right.pending.size() == 1)
        return test(left.pending[0].first->size, right.pending[0].first->size);
    const std::vector<const Load*> ours = sizesOf(left), theirs = sizesOf(right);
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i)
        if (test(*ours[i], *theirs[i])) return true;
    return false;
}

class EvictingAction {
public:
    EvictingAction(Cycle& cycle, Action action, Time lastChangeAt)
        : m_cycle(cycle), m_shard(cycle.shard), m_action(action), m_lastChangeAt(lastChangeAt), m_now(cycle.world.now) {
    }

    void run() {
        if (m_shard.victims().empty() || m_shard.lanesInUse() == 0) return;
        if (m_action == Action::Reclaim) m_shard.settleShares();
        const std::vector<int> leaves = leavesWithHope();
        if (leaves.empty()) return;
        m_shard.settleShares();
        Line line(m_shard, leaves, [this](const Lane& lane, JobId job) { return admits(lane, job); });
        while (const JobId id = line.take()) {
            Job& job = m_cycle.jobs[id];
            if (job.lane >= 0 && takeUp(job)) line.resume();
        }
    }

private:
    bool admits(const Lane& lane, JobId job) {
        if (m_action == Action::Consolidation && !lane.isPreemptible) return false;
        const Time from = job && !lane.isShared ? m_cycle.jobs.peek(job).mayEvictFrom() : Time{0};
        if (from > m_now) m_cycle.wakeBy(from);
        return from <= m_now;
    }

    bool hasHope(const Lane& lane) const {
        if (m_action == Action::Reclaim) return mayReclaim(m_shard.queues, lane.queue, lane.step, lane.isPreemptible);
        // Moving pods changes nothing for a queue.
        if (m_action == Action::Consolidation)
            return lane.charge[kGpu] * (lane.need.pods > 0 ? 1 : 0) <= m_shard.room.spareGpus() && lane.isPreemptible &&
                   !m_shard.queues.excessOf(lane.queue, lane.charge, true);
        const std::set<Rank>& victims = m_shard.victimsIn(lane.queue);
        return !victims.empty() && victims.rbegin()->priority < lane.priority &&
               (lane.isPreemptible || !m_shard.queues.excessOverQuota(lane.queue, lane.charge));
    }

    /// An eviction can give hope to a queue that had none. Where many wait, that is left for the next cycle.
    std::vector<int> leavesWithHope() const {
        std::vector<int> hopeful, all;
        for (int queue = 0; queue < m_shard.queues.size(); ++queue) {
            const std::vector<int>& lanes = m_shard.lanesOf(queue);
            if (!lanes.empty() && m_shard.lanesInUse() <= kFewLanes) all.push_back(queue);
            if (std::ranges::any_of(lanes, [this](int lane) { return hasHope(m_shard.lanes[lane]); }))
                hopeful.push_back(queue);
        }
        return hopeful.empty() || all.empty() ? hopeful : all;
    }

    bool takeUp(Job& job) {
        const Lane& lane = m_shard.lanes[job.lane];
        if (!looksAt(m_shard, m_action, lane)) return false;
        JobId& smallest = m_smallestFailed[{m_action == Action::Consolidation ? 0 : job.queue, lane.constraints}];
        if (smallest && !isEasier(job, m_cycle.jobs.peek(smallest))) return false;
        const auto isOversize = [this](const auto& each) { return !each.first->size.isWithin(m_shard.room.largest()); };
        if (std::ranges::any_of(job.pending, isOversize)) return false;
        if (hasHope(lane) && search(job)) return true;
        const auto exceeds = [](const Load& ours, const Load& theirs) { return !ours.isWithin(theirs); };
        if (!smallest || !anyPair(job, m_cycle.jobs.peek(smallest), exceeds)) smallest = job.id;
        return false;
    }

    bool search(Job& job) {
        const int lane = job.lane;
        const auto record = [&]() -> Lane::Search& {
            return m_shard.lanes[lane].searches.at(static_cast<std::size_t>(m_action));
        };
        const int most = m_shard.settings->mostConsolidated;
        const bool samples = m_action == Action::Consolidation && most >= 0 &&
                             std::ssize(m_shard.victims()) > most + (job.isAmongVictims ? 2 : 1);
        const bool isAsItWas = record().failedAt == m_shard.version && m_now < record().mayDifferAt;
        if (isAsItWas && !samples) {
            m_cycle.wakeBy(record().mayDifferAt);
            return false;
        }
        if (m_now < record().restsUntil) {
            if (!isAsItWas) m_cycle.wakeBy(record().restsUntil);
            return false;
        }
        const Step step = stepOf(job);
        const Time wakeAt = std::exchange(m_cycle.wakeAt, kNever);
        m_effort = 0;
        const bool isFound = (m_action != Action::Consolidation || hasSpareFor(step)) &&
                             (samples ? searchSamples(job, step, most + 1) : searchAmong(job, step, sourcesFor(job)));
        if (!isFound) record() = {m_shard.version, m_now + m_shard.allowance.spend(m_now, m_effort), m_cycle.wakeAt};
        m_cycle.wakeBy(wakeAt);
        return isFound;
    }

    bool searchAmong(Job& job, const Step& step, Sources sources) {
        if (sources.empty()) return false;
        VictimSearch search(m_cycle, m_action, job, step, std::move(sources));
        const bool isFound = search.run(m_shard.allowance.grant(m_now));
        m_effort += search.effort();
        return isFound;
    }

    Sources sourcesFor(const Job& job) const {
        Sources sources;
        const Quantities& step = m_shard.lanes[job.lane].step;
        for (int queue = 0; queue < m_shard.queues.size(); ++queue)
            if (!m_shard.victimsIn(queue).empty() &&
                (m_action == Action::Consolidation ||
                 (m_action == Action::Preempt
                      ? queue == job.queue
                      : queue != job.queue && mayReclaimFrom(m_shard.queues, job.queue, step, queue))))
                sources.push_back({queue, &m_shard.victimsIn(queue)});
        return sources;
    }

    bool hasSpareFor(const Step& step) const {
        double memory = 0;
        for (const Task* task : step)
            if (const auto& fraction = task->ask->fraction) memory += static_cast<double>(fraction->memory);
        return m_shard.settings->mostConsolidated != 0 && estimateOf(step, 0)[kGpu] <= m_shard.room.spareGpus() &&
               memory <= m_shard.room.spareCardMemory();
    }

    /// KAI looks at only a few jobs, taken at random, in each of its cycles. These are the draws of the seconds since
    /// our last, which go on for a while after all has come to rest.
    bool searchSamples(Job& job, const Step& step, int size) {
        using std::chrono::seconds;
        constexpr Duration kLongestGap = seconds(32), kPatience = std::chrono::minutes(10);
        if (m_now < m_lastChangeAt + kPatience) m_cycle.wakeBy(m_now + kLongestGap);
        const Duration drawnFor = m_shard.lanesInUse() > kFewLanes ? kLongestGap / 8 : kLongestGap;
        const std::int64_t first = std::max(m_shard.lookedForVictimsAt, m_now - drawnFor) / seconds(1) + 1;
        const std::vector<JobId>& all = m_shard.victims();
        std::vector<JobId> drawn;
        for (std::int64_t second = first; second <= m_now / seconds(1); ++second) {
            Random random(mixHash(mixHash(m_cycle.world.settings.seed, second), job.id.index));
            for (drawn.clear(); std::ssize(drawn) < size;)
                if (const JobId next = all[random.below(all.size())];
                    next != job.id && std::ranges::count(drawn, next) == 0)
                    drawn.push_back(next);
            if (!mayMakeRoom(m_shard.lanes[job.lane].need, drawn)) continue;
            std::map<int, std::set<Rank>> byQueue;
            for (const JobId id : drawn) byQueue[m_cycle.jobs.peek(id).queue].insert(m_cycle.jobs.peek(id).rank);
            Sources sources;
            for (const auto& [queue, jobs] : byQueue) sources.push_back({queue, &jobs});
            if (searchAmong(job, step, std::move(sources))) return true;
        }
        return false;
    }

    /// A pod that is a multiple of the needed size takes up as many places where it lands as it leaves.
    bool mayMakeRoom(GpuNeed need, const std::vector<JobId>& jobs) const {
        GpuGauge gauge(m_shard.room, need);
        for (const JobId id : jobs)
            for (const Part& part : m_cycle.jobs.peek(id).parts)
                for (const Task& task : part.tasks)
                    if (const double gpus = task.ask->load[kGpu]; isActive(task.seat.status) && !gauge.mayFit() &&
                                                                  (gpus < need.each || std::fmod(gpus, need.each) != 0))
                        gauge.free(task);
        return gauge.mayFit();
    }

    Cycle& m_cycle;
    Shard& m_shard;
    Action m_action;
    Time m_lastChangeAt;
    Time m_now;
    std::map<std::pair<int, std::uint64_t>, JobId> m_smallestFailed;
    std::int64_t m_effort = 0;
};

} // namespace

bool looksAt(const Shard& shard, Action action, const Lane& lane) {
    if (action == Action::Consolidation) return lane.isPreemptible && shard.settings->mostConsolidated != 0;
    return action == Action::Preempt || mayReclaim(shard.queues, lane.queue, lane.step, lane.isPreemptible);
}

bool isEasier(const Job& job, const Job& failed) {
    return anyPair(job, failed, [](const Load& ours, const Load& theirs) {
        return ours.isWithin(theirs) && !theirs.isWithin(ours);
    });
}

void evictForWaitingJobs(Cycle& cycle, Time lastChangeAt) {
    // A long backlog slows KAI's cycles too.
    constexpr int kLanesPerSecond = 5, kMostSeconds = 60;
    Shard& shard = cycle.shard;
    const std::chrono::seconds wait(std::clamp((shard.lanesInUse() - kFewLanes) / kLanesPerSecond, 0, kMostSeconds));
    if (shard.lookedForVictimsAt > Time{0} && cycle.world.now < shard.lookedForVictimsAt + wait)
        return cycle.wakeBy(shard.lookedForVictimsAt + wait);
    for (const Action action : {Action::Consolidation, Action::Reclaim, Action::Preempt})
        if (shard.settings->runs(action)) EvictingAction(cycle, action, lastChangeAt).run();
    shard.lookedForVictimsAt = cycle.world.now;
}

} // namespace stowage::controllers::kai
