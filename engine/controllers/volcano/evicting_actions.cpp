// preempt and reclaim.

#include "engine/controllers/volcano/job_trial.hpp"
#include "engine/controllers/volcano/victims.hpp"

namespace stowage::controllers::volcano {
namespace {

using cluster::NodeId;

enum class Reach : std::uint8_t { OtherJobs, OwnJob, OtherQueues };

/// Finds one task a node by evicting others, and pipelines it there.
class Eviction {
public:
    Eviction(Session& session, Job& job, Task& task, Reach reach)
        : m_session(session), m_state(session.state), m_cluster(session.world.cluster), m_job(job), m_task(task),
          m_request(m_state.requestOf(task)), m_reach(reach), m_choice(session.world, m_state, job, task) {}

    bool run(Statement& statement) {
        if (m_choice.attempt().refusal() || !isEligible()) return false;
        if (m_cluster[m_task.pod].nominated) m_state.preFiltered.insert(m_task.pod);
        std::vector<NodeId> nodes;
        for (const NodeId node : m_cluster.nodeOrder())
            if (wouldFitWithout(node, candidatesOn(node)) && preemptionMayHelp(m_choice.verdictOn(node)))
                nodes.push_back(node);
        if (m_reach != Reach::OtherQueues) m_choice.sort(nodes);
        return std::ranges::any_of(nodes, [&](NodeId node) { return tryNode(node, statement); });
    }

private:
    bool isEligible() {
        const cluster::Pod& pod = m_cluster[m_task.pod];
        if (!pod.shape->mayPreempt) return false;
        if (m_reach == Reach::OtherQueues) return mayReclaim(m_state, m_job.queue, m_request);
        if (!pod.nominated) return true;
        // Upstream asks only the filters here, so a pod whose node was taken by another does not preempt again. But the
        // filters fail for a pod that this session has not prepared them for, and then it does.
        const bool isUnprepared =
            !m_state.preFiltered.contains(pod.id) && m_state.policy->profile.enabled[api::Plugin::NodePorts];
        const cluster::Verdict verdict = m_choice.verdictOn(pod.nominated);
        const auto isLeaving = [&](cluster::PodId other) {
            return m_cluster[other].terminating && m_cluster[other].shape->priority < pod.shape->priority;
        };
        return (isUnprepared || !verdict.empty()) &&
               (!preemptionMayHelp(verdict) || std::ranges::none_of(m_cluster[pod.nominated].pods, isLeaving));
    }

    bool isWithinReach(const Job& other) const {
        if (m_reach == Reach::OtherQueues)
            return other.queue != m_job.queue && m_state.queues[other.queue].object->reclaimable;
        return other.queue == m_job.queue && (other.id == m_job.id) == (m_reach == Reach::OwnJob);
    }

    const std::vector<Victim>& candidatesOn(NodeId node) {
        m_candidates.clear();
        for (const cluster::PodId pod : m_cluster[node].pods) {
            const State::Seat seat = m_state.seatOf(pod);
            if (!seat.job || !m_state.jobs[seat.job].account.isBooked || !isWithinReach(m_state.jobs[seat.job]))
                continue;
            Job& job = m_state.jobs[seat.job];
            Task& task = job.tasks[seat.task];
            if (task.status == Status::Running && task.isPreemptable &&
                (task.isBestEffort || !m_task.isBestEffort || m_reach == Reach::OtherQueues))
                m_candidates.push_back({&job, &task});
        }
        return m_candidates;
    }

    bool wouldFitWithout(NodeId node, const std::vector<Victim>& victims) const {
        for (int i = m_request.size() - 1; i >= 0; --i) {
            double free = m_state.room.future(node, i);
            for (const Victim& victim : victims) free += m_state.requestOf(*victim.task)[i];
            if (m_request[i] > 0 && m_request[i] > free) return false;
        }
        return true;
    }

    /// Pod affinity and spread were worked out before the victims went, so no eviction mends them.
    bool fits(NodeId node) {
        return m_state.room.fitsLater(node, m_request) &&
               (m_reach == Reach::OtherQueues ||
                (!vetoOfTask(m_state, m_cluster, m_job, m_task) && m_choice.passes(node)));
    }

    bool tryNode(NodeId node, Statement& statement) {
        const bool reclaims = m_reach == Reach::OtherQueues;
        if (candidatesOn(node).empty() && reclaims) return false;
        const std::vector<Victim> victims =
            chooseVictims(m_session, reclaims ? Hook::Reclaimable : Hook::Preemptable, m_job, m_task, m_candidates);
        if (!wouldFitWithout(node, victims)) return false;
        Statement evictions(m_session);
        for (auto victim = victims.begin(); !fits(node); ++victim) {
            if (victim == victims.end()) return false;
            evictions.evict(*victim->job, *victim->task);
        }
        evictions.pipeline(m_job, m_task, node, !evictions.steps().empty());
        evictions.commitInto(statement);
        return true;
    }

    Session& m_session;
    State& m_state;
    cluster::Cluster& m_cluster;
    Job& m_job;
    Task& m_task;
    const Resources& m_request;
    Reach m_reach;
    NodeChoice m_choice;
    std::vector<Victim> m_candidates;
};

bool mayEvict(const State& state, const Job& job, Reach reach) {
    return isValid(state, job) && isStarving(state, job) && (reach == Reach::OtherQueues || !job.hasTopology());
}

Outcome evictForJob(Session& session, Job& job, Action action) {
    std::vector<Statement::Step> undone;
    {
        Statement statement(session);
        if (tryEvictions(session, job, action, statement)) {
            statement.commit(action == Action::Reclaim ? "reclaim" : "preempt");
            return Outcome::Served;
        }
        undone = statement.steps();
    }
    // Upstream nominates a pod even though its evictions were undone, and then it does not preempt again.
    for (const Statement::Step& step : undone)
        if (step.followsEviction) session.nominations.emplace_back(job.id, step.task->pod, step.node);
    return std::ranges::any_of(undone, &Statement::Step::followsEviction) ? Outcome::Served : Outcome::Failed;
}

Outcome evictWithinJob(Session& session, Job& job) {
    Outcome outcome = Outcome::Failed;
    if (!mayEvict(session.state, job, Reach::OwnJob)) return outcome;
    for (Task& task : job.tasks) {
        if (!task.isWaiting()) continue;
        Statement statement(session);
        if (!Eviction(session, job, task, Reach::OwnJob).run(statement)) break;
        statement.commit("preempt");
        outcome = Outcome::Served;
    }
    return outcome;
}

/// Evicting can leave more room than it takes, so a lane is screened when its turn comes, and not before.
template <typename Screen, typename Try>
void serveStarving(Session& session, Screen isPromising, Try attempt) {
    State& state = session.state;
    Line line(state, session.world.now, true);
    const auto isCandidate = [&](int index) {
        const Lane& lane = state.lanes[index];
        return lane.first && (state.plain || (isStarving(state, state.jobs[lane.first]) && isPromising(lane)));
    };
    const std::vector<int>& lanes = state.lanes.inUse(true);
    if (std::ranges::none_of(lanes, isCandidate)) return;
    for (const int index : lanes)
        if (state.lanes[index].first) line.add(state.lanes[index].first);
    while (const JobId id = line.take()) {
        Job& job = state.jobs[id];
        const int lane = job.lane;
        if (lane < 0) continue;
        const JobId next = state.lanes[lane].after(job);
        const std::size_t forgotten = state.forgotten.size();
        const bool isServed =
            isCandidate(lane) && (attempt(job) == Outcome::Served || state.forgotten.size() > forgotten);
        if (next && (isServed || state.plain || !session.world.cluster.podsWithAffinity().empty())) line.add(next);
    }
}

bool hasRoomFor(State& state, const Lane& lane, int pods) {
    if (lane.kind < 0) return true;
    const Resources& request = state.kinds[lane.kind].request;
    return state.room.slotsFor(lane.kind, request) >= pods && !vetoOfRequest(state, lane.queue, request, pods);
}

} // namespace

bool tryEvictions(Session& session, Job& job, Action action, Statement& statement) {
    const Reach reach = action == Action::Reclaim ? Reach::OtherQueues : Reach::OtherJobs;
    State& state = session.state;
    if (!mayEvict(state, job, reach) || (reach == Reach::OtherQueues && isOverused(state, job.queue))) return false;
    const Task* failed = nullptr;
    for (Task& task : job.tasks) {
        if (!isStarving(state, job)) break;
        const bool isLikeFailed = failed && failed->kind == task.kind && state.kinds[task.kind].isPlain &&
                                  !session.world.cluster[failed->pod].nominated && !state.plain;
        if (!task.isWaiting() || isLikeFailed) continue;
        const std::size_t forgotten = state.forgotten.size();
        const bool hasNode = Eviction(session, job, task, reach).run(statement);
        failed = hasNode || state.forgotten.size() > forgotten ? nullptr : &task;
    }
    return !statement.steps().empty() && isPipelined(state, session.world.now, job);
}

void preempt(Session& session) {
    State& state = session.state;
    const bool needsLowerPriority = state.policy.preemptsOnlyByPriority();
    serveStarving(
        session,
        [&](const Lane& lane) {
            const std::map<int, int>& placed = state.queues[lane.queue].placedJobsByPriority;
            return (!placed.empty() &&
                    (!needsLowerPriority || placed.begin()->first < state.jobs[lane.first].priority)) ||
                   hasRoomFor(state, lane, lane.need);
        },
        [&](Job& job) { return evictForJob(session, job, Action::Preempt); });
    serveStarving(
        session,
        [&](const Lane& lane) { return state.jobs[lane.first].tally.placed() > 0 || hasRoomFor(state, lane, 1); },
        [&](Job& job) { return evictWithinJob(session, job); });
}

void reclaim(Session& session) {
    State& state = session.state;
    serveStarving(
        session,
        [&](const Lane& lane) {
            return lane.kind < 0 || mayReclaim(state, lane.queue, state.kinds[lane.kind].request);
        },
        [&](Job& job) { return evictForJob(session, job, Action::Reclaim); });
}

} // namespace stowage::controllers::volcano
