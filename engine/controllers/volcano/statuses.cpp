#include "engine/controllers/volcano/statuses.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/controllers/volcano/refusals.hpp"

#include <fmt/ranges.h>

namespace stowage::controllers::volcano {
namespace {

using api::GroupPhase;
using cluster::Condition;
using cluster::WaitingOn;
using Note = TaskNotes::Note;

const Name kUnschedulable("Unschedulable"), kSchedulable("Schedulable");

std::string histogram(std::initializer_list<std::pair<int, std::string_view>> counts) {
    std::vector<std::string> entries;
    for (const auto& [count, word] : counts)
        if (count > 0 || word == "minAvailable") entries.push_back(fmt::format("{} {}", count, word));
    std::ranges::sort(entries);
    return fmt::format("{}", fmt::join(entries, ", "));
}

/// A pod that is being bound does not count yet.
int scheduledOf(const Tally& tally) {
    return tally[Status::Running] + tally[Status::Releasing] + tally[Status::Succeeded] + tally[Status::Failed];
}

bool isOnlyLeaving(const Job& job) {
    return job.tally[Status::Releasing] > 0 && job.tally[Status::Pending] + job.tally[Status::Pipelined] == 0 &&
           scheduledOf(job.tally) >= job.minMember();
}

class StatusWriter {
public:
    StatusWriter(Session& session, Job& job, TaskNotes notes)
        : m_world(session.world), m_state(session.state), m_job(job), m_notes(std::move(notes)),
          m_notAdmitted(explainNotAdmitted(m_state, m_world, job)) {
        m_notes.tasks.resize(job.tasks.size());
        for (std::size_t i = 0; i < job.tasks.size(); ++i) {
            const Task& task = job.tasks[i];
            Note& note = m_notes.tasks[i];
            if (task.status == Status::Allocated || task.status == Status::Pipelined)
                note = {task.status, task.node, note.failure};
            if (task.status > Status::Pipelined) continue;
            m_fitting += note.reached != Status::Pending ? 1 : 0;
            m_schedulable +=
                task.status == Status::Pending && note.reached == Status::Allocated && !note.promised ? 1 : 0;
            if (note.reached == Status::Pending && !m_origin && (note.failure || note.veto)) m_origin = &task;
        }
    }

    void write() {
        const bool isSeen = m_job.account.isBooked;
        // A job that has no PodGroup has no tally either.
        const auto isPlaced = [this](const Task& task) { return m_world.cluster[task.pod].startedAt.has_value(); };
        if (m_notAdmitted && (m_job.isPending() || !isSeen) &&
            (m_job.tasks.empty() || m_job.origin == Job::Origin::VolcanoJob || !isSeen ||
             m_job.tally[Status::Pending] > 0))
            withhold(m_world, m_job, isSeen || std::ranges::none_of(m_job.tasks, isPlaced) ? m_notAdmitted : nullptr);
        if (m_job.tasks.empty()) return;
        if (isSeen) {
            m_summary = summary();
            writeCondition();
        }
        // Volcano writes nothing on a pod that has no PodGroup.
        const cluster::ConditionPtr unseen =
            m_job.spec ? m_notAdmitted
                       : cluster::share({m_notAdmitted->waitingOn, {}, {}, m_notAdmitted->cause, kTitle});
        for (const Task& task : m_job.tasks)
            if (const cluster::Pod& pod = m_world.cluster[task.pod]; pod.phase == api::Phase::Pending)
                if (const cluster::ConditionPtr why = isSeen ? explain(task, pod) : unseen)
                    explainPod(m_world, pod.id, why);
    }

private:
    const Note& noteOf(const Task& task) const { return m_notes.tasks[&task - m_job.tasks.data()]; }

    std::string summary() const {
        const Tally& tally = m_job.tally;
        std::string text = fmt::format("pod group is {}, {}", m_job.hasEnough() ? "ready" : "not ready",
                                       histogram({{tally[Status::Pending], "Pending"},
                                                  {tally[Status::Allocated], "Allocated"},
                                                  {tally[Status::Pipelined], "Pipelined"},
                                                  {tally[Status::Binding], "Binding"},
                                                  {tally[Status::Running], "Running"},
                                                  {tally[Status::Releasing], "Releasing"},
                                                  {tally[Status::Succeeded], "Succeeded"},
                                                  {tally[Status::Failed], "Failed"},
                                                  {m_job.minMember(), "minAvailable"}}));
        if (const int pending = tally[Status::Pending]; pending > 0)
            text +=
                "; Pending: " + histogram({{pending - m_schedulable, "Unschedulable"}, {m_schedulable, "Schedulable"}});
        for (const Task& task : m_job.tasks)
            if (const Note& note = noteOf(task); note.failure && !note.failure->message.empty())
                return fmt::format("{}. Origin reason is {}: {}", text, m_world.cluster[task.pod].name,
                                   note.failure->message);
        return text;
    }

    void writeCondition() {
        cluster::Group& group = m_world.cluster.edit(m_job.group);
        const Tally& tally = m_job.tally;
        group.fit = tally[Status::Running] + tally[Status::Binding] + m_fitting;
        if (!m_state.policy.has(Plugin::Gang)) return;
        static const Name kReady("tasks in gang are ready to be scheduled"), kNotEnough("NotEnoughResources");
        if (m_job.hasEnough())
            group.scheduled = {true, kReady};
        else if (!isOnlyLeaving(m_job))
            group.scheduled = {false, kNotEnough,
                               fmt::format("{}/{} tasks in gang unschedulable: {}",
                                           m_job.minMember() - tally.occupied() - m_schedulable, tally.total(),
                                           m_summary)};
    }

    /// What holds up the job as a whole, for the pods that have no reason of their own.
    std::pair<WaitingOn, cluster::Reason> obstacle() const {
        using cluster::TooFewMembers;
        using cluster::Untried;
        if (m_notAdmitted) return {WaitingOn::Quota, m_notAdmitted->cause};
        if (m_job.isPending()) return {WaitingOn::Quota, Untried{Untried::At::Admission}};
        if (const int present = m_job.tally.valid(); !isValid(m_state, m_job))
            return {WaitingOn::Gang,
                    TooFewMembers{present < m_job.minMember() ? TooFewMembers::Of::Pods : TooFewMembers::Of::Role,
                                  present, m_job.minMember()}};
        if (m_origin && noteOf(*m_origin).veto)
            return {WaitingOn::Quota, causeOfVeto(m_state, *noteOf(*m_origin).veto, m_state.requestOf(*m_origin))};
        if (m_notes.topologyLimit)
            return {m_job.minMember() > 1 ? WaitingOn::Gang : WaitingOn::Scheduler, *m_notes.topologyLimit};
        if (m_origin) return {WaitingOn::Scheduler, noteOf(*m_origin).failure->cause};
        if (m_job.tally[Status::Pipelined] > 0)
            return {WaitingOn::Scheduler, cluster::AwaitsVictims{.hasPreempted = false}};
        return {WaitingOn::Scheduler, Untried{Untried::At::Session}};
    }

    std::shared_ptr<Condition> explainByNote(const Task& task, const cluster::Pod& pod) const {
        const Note& note = noteOf(task);
        auto [waitingOn, cause] = obstacle();
        auto why =
            std::make_shared<Condition>(Condition{waitingOn, kUnschedulable, m_summary, std::move(cause), kTitle});
        if (m_fitting > 0 && m_origin && !m_job.hasEnough()) {
            why->waitingOn = WaitingOn::Gang;
            why->gang = {m_fitting + m_job.tally.occupied() - m_job.tally[Status::Allocated], m_job.minMember()};
        }
        if (note.reached != Status::Pending || note.promised) {
            const bool hasRoomNow = note.reached == Status::Allocated && !note.promised;
            why->reason = hasRoomNow ? kSchedulable : kUnschedulable;
            why->message =
                fmt::format("Pod {}/{} can possibly be assigned to {}, once {}minAvailable is satisfied", pod.ns,
                            pod.name, m_world.cluster[note.promised ? note.promised : note.node].name,
                            hasRoomNow ? "" : "resource is released and ");
        } else if (note.veto) {
            *why = {WaitingOn::Quota, kUnschedulable, m_summary,
                    causeOfVeto(m_state, *note.veto, m_state.requestOf(task)), kTitle};
        } else if (note.failure && !note.failure->message.empty()) {
            why->message = note.failure->message;
        } else if (note.followedFailure) {
            why->message = fmt::format("Task {} with role spec {} has already predicated failed, skip", pod.name,
                                       m_job.roles[task.role].name);
        }
        return why;
    }

    /// Null where another controller has the word.
    cluster::ConditionPtr explain(const Task& task, const cluster::Pod& pod) {
        if (task.isGated) return pod.group && !pod.spec->schedulingGates.empty() ? gatedCondition(pod) : nullptr;
        // Replicas that fare alike share one.
        const Note& note = noteOf(task);
        if (note.reached != Status::Pending || note.promised || note.followedFailure) return explainByNote(task, pod);
        const auto key = std::tuple(note.failure.get(), note.veto.has_value(), task.kind);
        if (!m_last || std::exchange(m_lastKey, key) != key) m_last = explainByNote(task, pod);
        m_lastKey = key;
        return m_last;
    }

    World& m_world;
    State& m_state;
    Job& m_job;
    TaskNotes m_notes;
    cluster::ConditionPtr m_notAdmitted;
    const Task* m_origin = nullptr; ///< The first that was turned down.
    int m_fitting = 0;
    int m_schedulable = 0;
    std::string m_summary;
    cluster::ConditionPtr m_last;
    std::tuple<const FitFailure*, bool, int> m_lastKey;
};

GroupPhase phaseOf(const Job& job, bool hasGang) {
    const Tally& tally = job.tally;
    const int ended = tally[Status::Succeeded] + tally[Status::Failed];
    const int scheduled = scheduledOf(tally);
    if (hasGang && tally[Status::Running] > 0 && !job.hasEnough() && !isOnlyLeaving(job)) return GroupPhase::Unknown;
    if (scheduled >= job.minMember()) return scheduled == ended ? GroupPhase::Completed : GroupPhase::Running;
    return job.phase == GroupPhase::Inqueue ? GroupPhase::Inqueue : GroupPhase::Pending;
}

} // namespace

void writeStatuses(Session& session, Job& job, TaskNotes notes) {
    StatusWriter(session, job, std::move(notes)).write();
}

void updatePhase(Session& session, Job& job) {
    static const std::array kNames{Name("Pending"), Name("Inqueue"), Name("Running"), Name("Unknown"),
                                   Name("Completed")};
    if (!job.account.isBooked) return;
    const GroupPhase phase = phaseOf(job, session.state.policy.has(Plugin::Gang));
    if (std::exchange(job.phase, phase) != phase) {
        session.state.markStale(job.id);
        session.hasChangedAnything = true;
    }
    session.world.cluster.edit(job.group).phase = kNames[static_cast<std::size_t>(phase)];
    if (!job.isPending())
        withhold(session.world, job, nullptr);
    else if (job.origin == Job::Origin::VolcanoJob && job.withheld.empty())
        awaitVote(session.world, job);
}

void awaitVote(World& world, Job& job) {
    static const auto kUnvoted = cluster::share({WaitingOn::Quota, Name("NotEnqueued"), "its PodGroup is Pending",
                                                 cluster::Untried{cluster::Untried::At::Admission}, kTitle});
    withhold(world, job, kUnvoted);
}

void withhold(World& world, Job& job, const cluster::ConditionPtr& why) {
    if (why && job.withheld.empty()) {
        if (job.owner) job.withheld.push_back(job.owner);
        for (const Task& task : job.owner ? std::span<const Task>() : job.tasks) {
            const cluster::Pod& pod = world.cluster[task.pod];
            if (const cluster::WorkloadId owner = pod.owner ? pod.owner : pod.root;
                job.withheld.empty() || job.withheld.back() != owner)
                job.withheld.push_back(owner);
        }
        // Kueue, which comes first, may be holding one back already.
        std::erase_if(job.withheld, [&world](cluster::WorkloadId id) { return world.cluster[id].withheld != nullptr; });
    }
    for (const cluster::WorkloadId id : job.withheld) {
        const cluster::ConditionPtr former = std::exchange(world.cluster.edit(id).withheld, why);
        if (!why && job.origin == Job::Origin::VolcanoJob)
            world.announce(Change::Type::WorkloadChanged, id);
        else if (!why || !former || former->reason != why->reason)
            world.announce(Change::Type::WorkloadStatus, id);
    }
    if (!why) job.withheld.clear();
}

} // namespace stowage::controllers::volcano
