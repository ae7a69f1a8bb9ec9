#include "engine/analysis/schedulers/outcome.hpp"

#include "engine/analysis/review/gpu_demand.hpp"
#include "engine/api/hami.hpp"
#include "engine/api/names.hpp"
#include "engine/manifest/decode/kind_table.hpp"
#include "engine/simulation/obstacles.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>

namespace stowage::analysis::schedulers {
namespace {

using cluster::WorkloadState;

/// From `time` on there is this much more.
struct Shift {
    Time time{0};
    double held = 0;
    double wanted = 0;
    double done = 0; ///< The GPUs of pods that have succeeded.
    int running = 0;
};

/// Calls `visit(from, to, sums)` for each stretch between shifts, and for the moment `end`.
template <typename Visit>
void sweep(std::vector<Shift>& shifts, Time end, Visit visit) {
    std::ranges::stable_sort(shifts, {}, &Shift::time);
    Shift sums;
    for (std::size_t i = 0; i < shifts.size(); ++i) {
        const Shift& shift = shifts[i];
        sums = {shift.time, sums.held + shift.held, sums.wanted + shift.wanted, sums.done + shift.done,
                sums.running + shift.running};
        const Time next = i + 1 < shifts.size() ? shifts[i + 1].time : end;
        if (next > shift.time || i + 1 == shifts.size()) visit(shift.time, next, sums);
    }
}

class Measuring {
public:
    Measuring(const simulation::Simulation& run, const Account& account, Translation* translation)
        : m_cluster(run.cluster()), m_now(run.now()), m_account(account), m_translation(translation),
          m_demand(m_cluster), m_obstacles(run.world()), m_podsOfRoot(m_cluster.workloads().size()),
          m_shifts(account.tenants.size()) {
        for (const cluster::Pod& pod : m_cluster.pods()) m_podsOfRoot[pod.root.index].push_back(&pod);
        // Kueue only suspends a job that it preempts, and the job's own controller then deletes the pods.
        for (const cluster::Event& event : run.world().history.events)
            if (event.type == cluster::EventType::WorkloadEvicted && event.message.starts_with("Preempted"))
                m_suspensions[{{}, event.kind, event.ns, event.name}].insert(event.time);
    }

    Outcome run() {
        Outcome outcome;
        for (const cluster::Workload& workload : m_cluster.workloads()) {
            const api::ObjectKey& key = writtenKeyOf(workload.object->key);
            if (const Work* work = workload.owner ? nullptr : m_account.find(key))
                if (std::optional<Fate> fate = fateOf(workload, *work)) {
                    fate->key = key;
                    outcome.fates.push_back(std::move(*fate));
                }
        }
        for (std::size_t tenant = 0; tenant < m_shifts.size(); ++tenant) outcome.tenants.push_back(useOf(tenant));
        return outcome;
    }

private:
    const api::ObjectKey& writtenKeyOf(const api::ObjectKey& key) const {
        if (!m_translation) return key;
        const auto renamed = m_translation->renamed.find(key);
        return renamed == m_translation->renamed.end() ? key : renamed->second;
    }

    /// A kind may make pods from parts of it that are no pod template.
    void checkArrival(const cluster::Pod& pod, const Work& work) {
        if (!m_translation) return;
        const Name queue = pod.group ? m_cluster[pod.group].queue : Name();
        const Name meant = m_translation->schedulerOfWork[&work - m_account.work.data()];
        // HAMi's is kube-scheduler with an extender, and its webhook sends pods there.
        const bool isRouted =
            pod.shape->schedulerName == api::hami::kScheduler && meant == api::names::kDefaultScheduler;
        if (pod.shape->schedulerName != meant && !isRouted)
            m_translation->losses.note("Some pods of these could not be told to name the scheduler", work.key);
        else if (!queue.empty() && queue != m_account.tenants[work.tenant].queue)
            m_translation->losses.note("Some pods of these could not be told to name their queue", work.key);
    }

    bool wasPreempted(const cluster::Pod& pod) const {
        if (pod.preemptedAt || !pod.startedAt || !pod.terminating) return pod.preemptedAt.has_value();
        for (cluster::WorkloadId id = pod.owner; id; id = m_cluster[id].owner) {
            const api::ObjectKey& key = m_cluster[id].object->key;
            const auto times = m_suspensions.find({{}, key.kind, key.ns, key.name});
            if (times == m_suspensions.end() || manifest::hasLife(key, manifest::Kind::Work::Life::Rolls)) continue;
            const auto next = times->second.lower_bound(*pod.startedAt);
            if (next != times->second.end() && *next <= pod.endedAt.value_or(m_now)) return true;
        }
        return false;
    }

    /// Nothing for a service that never wanted a pod.
    std::optional<Fate> fateOf(const cluster::Workload& workload, const Work& work) {
        const simulation::Assessment assessment = simulation::assess(m_cluster, workload.id);
        const std::vector<const cluster::Pod*>& pods = m_podsOfRoot[workload.id.index];
        if (pods.empty() && assessment.state == WorkloadState::Running) return std::nullopt;
        Fate fate{.tenant = work.tenant, .state = assessment.state};
        fate.lostGpuHours = workload.gpuSecondsLost / kSecondsPerHour;
        if (assessment.why)
            fate.why = assessment.state == WorkloadState::Waiting ? m_obstacles.behind(assessment)->plainly()
                                                                  : assessment.why->message;

        std::vector<Shift> shifts{{workload.submittedAt}};
        double size = m_demand.lackOf(workload.id, 0).gpus;
        Time last = workload.submittedAt;
        std::optional<Time> succeededAt;
        for (const cluster::Pod* pod : pods) {
            const double gpus = m_demand.ofPod(*pod);
            if (gpus > 0) checkArrival(*pod, work);
            fate.preemptions += wasPreempted(*pod) ? 1 : 0;
            if (!pod->ended() && !pod->terminating) size += gpus;
            shifts.push_back({.time = pod->createdAt, .wanted = gpus});
            if (pod->startedAt) shifts.push_back({.time = *pod->startedAt, .held = gpus, .running = 1});
            if (!pod->endedAt) continue;
            const bool hasSucceeded = pod->phase == api::Phase::Succeeded;
            const int ran = pod->startedAt ? 1 : 0;
            shifts.push_back({*pod->endedAt, -gpus * ran, -gpus, hasSucceeded ? gpus : 0, -ran});
            last = std::max(last, *pod->endedAt);
            if (hasSucceeded) succeededAt = std::max(succeededAt, pod->endedAt);
        }
        const bool isOver = assessment.state == WorkloadState::Succeeded || assessment.state == WorkloadState::Failed;
        if (isOver) shifts.push_back({last});

        std::optional<Time> startedAt = assessment.state == WorkloadState::Failed ? std::nullopt : workload.admittedAt;
        Shift former;
        sweep(shifts, m_now, [&](Time from, Time, const Shift& sums) {
            if (sums.running >= std::max(1, work.quorum())) startedAt = std::min(startedAt.value_or(from), from);
            // A job wants its GPUs even while a queue keeps it from having pods.
            const bool isOwed = work.ends && !(isOver && from >= last);
            const double wanted = std::max(sums.wanted, isOwed ? size - sums.done : 0);
            m_shifts[work.tenant].push_back({from, sums.held - former.held, wanted - former.wanted});
            former = {from, sums.held, wanted};
        });
        fate.hasStarted = startedAt.has_value();
        fate.wait = std::max(Duration{0}, startedAt.value_or(m_now) - workload.submittedAt - workload.sleptBefore);
        if (work.ends)
            fate.turnaround = (assessment.state == WorkloadState::Succeeded ? succeededAt.value_or(last) : m_now) -
                              workload.submittedAt;
        return fate;
    }

    TenantUse useOf(std::size_t tenant) {
        TenantUse use;
        sweep(m_shifts[tenant], m_now, [&](Time from, Time to, const Shift& sums) {
            const double hours = toSeconds(to - from) / kSecondsPerHour;
            const double due = std::clamp(sums.wanted, 0.0, m_account.tenants[tenant].deserved);
            use.gpus = std::max(0.0, sums.held);
            use.gpuHours += use.gpus * hours;
            use.dueGpuHours += due * hours;
            use.shortGpuHours += std::max(0.0, due - use.gpus) * hours;
        });
        return use;
    }

    const cluster::Cluster& m_cluster;
    Time m_now;
    const Account& m_account;
    Translation* m_translation;
    review::GpuDemand m_demand;
    simulation::Obstacles m_obstacles;
    std::vector<std::vector<const cluster::Pod*>> m_podsOfRoot;
    std::unordered_map<api::ObjectKey, std::set<Time>> m_suspensions; ///< By keys with no API group.
    std::vector<std::vector<Shift>> m_shifts;                         ///< By tenant.
};

} // namespace

Outcome outcomeOf(const simulation::Simulation& run, const Account& account, Translation* translation) {
    return Measuring(run, account, translation).run();
}

Time lastProgressOf(const simulation::Simulation& run) {
    Time last{0};
    for (const cluster::Workload& workload : run.cluster().workloads())
        last = std::max(
            {last, workload.submittedAt, workload.startedAt.value_or(last), workload.admittedAt.value_or(last)});
    for (const cluster::Pod& pod : run.cluster().pods())
        if (pod.phase == api::Phase::Succeeded) last = std::max(last, pod.endedAt.value_or(last));
    return last;
}

} // namespace stowage::analysis::schedulers
