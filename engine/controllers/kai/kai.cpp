#include "engine/controllers/kai/kai.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/description.hpp"
#include "engine/controllers/kai/intake.hpp"
#include "engine/controllers/kai/reservations.hpp"
#include "engine/controllers/kai/rules.hpp"
#include "engine/controllers/kai/statuses.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace kai {
namespace {

/// KAI has one cycle a second. Ours take no time, and run only when something has changed, so a few can be saved up.
class Pace {
public:
    Time earliest() const { return m_spentUntil + kPeriod; }
    void spend(Time now) { m_spentUntil = std::max(m_spentUntil, now - kMostSaved) + kPeriod; }

private:
    static constexpr Duration kPeriod = std::chrono::seconds(1), kMostSaved = 30 * kPeriod;
    Time m_spentUntil = -kMostSaved;
};

class CycleLoop final : public Copyable<CycleLoop> {
public:
    explicit CycleLoop(bool plain) : m_state(plain) {}

    void observe(const World& world, const Change& change) override {
        if (!m_intake.observe(m_state, world, change)) return;
        m_calledFor = std::min(m_calledFor, world.now);
        m_lastChangeAt = world.now;
    }

    bool act(World&) override { return false; }

    bool settle(World& world) override {
        if (std::min(nextWake(), nextChore()) > world.now) return false;
        runCycles(world);
        return true;
    }

    void reword(World& world, cluster::PodId only) override {
        if (m_calledFor != kNever || m_isWorded) return;
        const cluster::GroupId group = only ? world.cluster[only].group : cluster::GroupId();
        const JobId own = group ? m_state.jobOfGroup.valueOf(group.index) : JobId();
        if (only && !own) return;
        const std::set<JobId> one{own};
        for (int shard = 0; shard < std::ssize(m_state.shards); ++shard) {
            Cycle cycle = m_state.cycleOf(world, shard);
            Explainer explainer(cycle, Explainer::When::AtPause);
            for (const JobId id : only ? one : m_state.waiting)
                if (m_state.jobs.peek(id).shard == shard) explainer.explain(m_state.jobs[id]);
        }
        m_isWorded = !only;
    }

    Time nextWake() const override {
        const Time due = std::min({m_calledFor, m_wakeAt, m_staleAt.next()});
        return due >= kNever ? kNever : std::max(due, m_pace.earliest());
    }

    Time nextChore() const override {
        Time next = kNever;
        for (const Shard& shard : m_state.shards)
            if (shard.settings && shard.settings->usage && shard.lanesInUse() > 0)
                next = std::min(next, std::max(shard.usage.nextFetch(), m_pace.earliest()));
        return next;
    }

    void describe(const World& world, Tenancy& tenancy) const override { describeState(m_state, world, tenancy); }

    std::vector<cluster::WorkloadId> holdersOf(const World& world, const cluster::QuotaShort& shortage) const override {
        return findHolders(m_state, world.cluster, shortage);
    }

    std::optional<NoPreemption> whyNoPreemption(const World& world, const Contest& contest) const override {
        return whyKaiSpares(m_state, world, contest);
    }

private:
    void runCycles(World& world) {
        m_pace.spend(world.now);
        m_calledFor = m_wakeAt = kNever;
        m_isWorded = false;
        std::vector<JobId> changed = m_intake.catchUp(m_state, world);
        while (const auto job = m_staleAt.takeDue(world.now)) changed.push_back(*job);
        for (int shard = 0; shard < std::ssize(m_state.shards); ++shard) {
            Cycle cycle = m_state.cycleOf(world, shard);
            if (cycle.shard.settings) runActions(cycle);
            std::vector<JobId> jobs = cycle.touched;
            std::ranges::copy_if(changed, std::back_inserter(jobs),
                                 [&](JobId id) { return m_state.jobs.peek(id).shard == shard; });
            std::ranges::sort(jobs);
            jobs.erase(std::unique(jobs.begin(), jobs.end()), jobs.end());
            evictStaleGangs(cycle, jobs);
            writeStatuses(cycle, shard, jobs);
            close(cycle);
        }
    }

    void runActions(Cycle& cycle) {
        Shard& shard = cycle.shard;
        const api::kai::Shard& settings = *shard.settings;
        if (settings.usage) {
            shard.version += shard.usage.nextFetch() <= cycle.world.now ? 1 : 0;
            shard.usage.update(*settings.usage, cycle.world, shard.queues, m_intake.hasSetUp());
        }
        if (settings.runs(Action::Allocate)) allocate(cycle);
        if (settings.usage) shard.usage.setRates(shard.queues, shard.room.offered());
        evictForWaitingJobs(cycle, m_lastChangeAt);
    }

    void evictStaleGangs(Cycle& cycle, const std::vector<JobId>& jobs) {
        const bool runs = cycle.shard.settings && cycle.shard.settings->runs(Action::StaleGangEviction);
        for (const JobId id : jobs) m_staleAt.set(id, runs ? evictIfStale(cycle, m_state.jobs[id]) : kNever);
    }

    /// Of the jobs that have changed. The rest are reworded when the run pauses, unless they are few.
    void writeStatuses(Cycle& cycle, int shard, const std::vector<JobId>& changed) {
        constexpr std::size_t kFew = 12, kFewTries = 512;
        const std::size_t waiting = m_state.waiting.size();
        const bool areFew = waiting <= kFew && waiting * cycle.shard.room.all().size() <= kFewTries;
        Explainer explainer(cycle, waiting <= kFew ? Explainer::When::InCycle : Explainer::When::InBusyCycle);
        for (const JobId id : changed) {
            Job& job = m_state.jobs[id];
            explainer.explain(job);
            static const Name kRunning("Running"), kPending("Pending");
            cycle.cluster().edit(job.group).phase = job.count(Status::Running) > 0 ? kRunning : kPending;
        }
        if (!areFew || !cycle.bindings.empty() || !cycle.evictions.empty() || cycle.world.settings.isUnread) return;
        for (const JobId id : m_state.waiting)
            if (m_state.jobs.peek(id).shard == shard && !std::ranges::binary_search(changed, id))
                explainer.explain(m_state.jobs[id]);
    }

    void close(Cycle& cycle) {
        World& world = cycle.world;
        cycle.withdrawPromises();
        for (const Cycle::Binding& binding : cycle.bindings) {
            labelWithCards(world.cluster.edit(binding.pod), binding.cards);
            bindPod(world, binding.pod);
            borrowCards(world, binding.pod);
            // A claim that it shares was counted twice.
            for (const cluster::ClaimId claim : world.cluster[binding.pod].claims)
                cycle.shard.gains += world.cluster[claim].users.size() > 1 ? 1 : 0;
        }
        for (Cycle::Eviction& eviction : cycle.evictions) {
            if (world.cluster[eviction.pod].terminating) continue;
            terminatePod(world, eviction.pod,
                         {eviction.isPreemption ? cluster::EventType::PodPreempted : cluster::EventType::PodEvicted,
                          std::move(eviction.message)});
            // It is simply deleted, so its Job counts a failure.
            world.cluster.edit(eviction.pod).disrupted = cycle.shard.settings->marksVictims;
        }
        for (const cluster::PodId pod : cycle.reseated) m_intake.readAgain(pod);
        // What was promised is open again in the next.
        if (cycle.reseated.size() > cycle.bindings.size()) ++cycle.shard.gains;
        m_wakeAt = std::min(m_wakeAt, cycle.wakeAt);
    }

    State m_state;
    Intake m_intake;
    Time m_lastChangeAt{0};
    Pace m_pace;
    Timers<JobId> m_staleAt;
    Time m_calledFor = kNever;
    Time m_wakeAt = kNever;
    bool m_isWorded = true;
};

class Kai final : public Scheduler {
public:
    Name usualName() const override { return api::kai::kScheduler; }
    bool handles(const cluster::Cluster&, Name name) const override { return api::kai::isItsName(name); }
    std::string title(Name) const override { return std::string(kTitle); }
    placement::Rules rules(const cluster::Cluster&, Name) const override { return rulesOutsideCycle(); }
    std::unique_ptr<Controller> start(const Settings& settings) const override {
        return std::make_unique<CycleLoop>(settings.plain);
    }
};

} // namespace
} // namespace kai

const Scheduler& kaiScheduler() {
    static const kai::Kai kScheduler;
    return kScheduler;
}

} // namespace stowage::controllers
