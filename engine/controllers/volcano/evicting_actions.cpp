// preempt and reclaim.

#include "engine/controllers/volcano/node_choice.hpp"
#include "engine/controllers/volcano/statement.hpp"
#include "engine/controllers/volcano/victims.hpp"
#include "engine/controllers/volcano/votes.hpp"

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
        std::vector<NodeId> nodes;
        for (const NodeId node : m_cluster.nodeOrder()) {
            if (!wouldFitWithout(node, candidatesOn(node))) continue;
            if (const cluster::Verdict* verdict = m_choice.attempt().filter(node);
                !verdict || preemptionMayHelp(*verdict))
                nodes.push_back(node);
        }
        if (m_reach != Reach::OtherQueues) m_choice.sort(nodes);
        return std::ranges::any_of(nodes, [&](NodeId node) { return tryNode(node, statement); });
    }

private:
    bool isEligible() {
        const cluster::Pod& pod = m_cluster[m_task.pod];
        if (!pod.shape->mayPreempt) return false;
        if (m_reach == Reach::OtherQueues) return mayReclaim(m_state, m_job.queue, m_request);
        if (!pod.nominated) return true;
        // Upstream asks only the filters here, so a pod whose node was taken by another does not preempt again.
        const cluster::Verdict* verdict = m_choice.attempt().filter(pod.nominated);
        const auto isLeaving = [&](cluster::PodId other) {
            return m_cluster[other].terminating && m_cluster[other].shape->priority < pod.shape->priority;
        };
        return verdict &&
               (!preemptionMayHelp(*verdict) || std::ranges::none_of(m_cluster[pod.nominated].pods, isLeaving));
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
            // One that this session has bound is not Running yet.
            const bool isRunning =
                task.status == Status::Running && !(job.isTouched && m_cluster[pod].startedAt == m_session.world.now);
            if (isRunning && task.isPreemptable &&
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

    bool fits(NodeId node, const Statement& evictions) {
        if (!m_state.room.fitsLater(node, m_request)) return false;
        if (m_reach == Reach::OtherQueues) return true;
        if (vetoOfTask(m_state, m_cluster, m_job, m_task)) return false;
        placement::Attempt& attempt = m_choice.attempt();
        cluster::Transaction without(m_cluster);
        for (const Statement::Step& step : evictions.steps()) {
            without.detach(step.task->pod);
            attempt.count(step.task->pod, node, -1);
        }
        const bool passes = !attempt.filter(node);
        for (const Statement::Step& step : evictions.steps()) attempt.count(step.task->pod, node, 1);
        return passes;
    }

    bool tryNode(NodeId node, Statement& statement) {
        const bool reclaims = m_reach == Reach::OtherQueues;
        if (candidatesOn(node).empty() && reclaims) return false;
        const std::vector<Victim> victims = chooseVictims(
            m_state, m_session.world, reclaims ? Hook::Reclaimable : Hook::Preemptable, m_job, m_task, m_candidates);
        if (!wouldFitWithout(node, victims)) return false;
        Statement evictions(m_session);
        for (auto victim = victims.begin(); !fits(node, evictions); ++victim) {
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

/// It evicts only if that makes room for the whole gang.
Outcome evictForJob(Session& session, Job& job, Reach reach) {
    State& state = session.state;
    const bool reclaims = reach == Reach::OtherQueues;
    if (!mayEvict(state, job, reach) || (reclaims && isOverused(state, job.queue))) return Outcome::Failed;
    Statement statement(session);
    const Task* failed = nullptr;
    for (Task& task : job.tasks) {
        if (!isStarving(state, job)) break;
        const bool isLikeFailed = failed && failed->kind == task.kind && state.kinds[task.kind].isPlain &&
                                  !session.world.cluster[failed->pod].nominated && !state.plain;
        if (task.isWaiting() && !isLikeFailed)
            failed = Eviction(session, job, task, reach).run(statement) ? nullptr : &task;
    }
    if (statement.steps().empty() || !isPipelined(state, session.world.now, job)) return Outcome::Failed;
    statement.commit(reclaims ? "reclaim" : "preempt");
    return Outcome::Served;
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
        const bool isServed = isCandidate(lane) && attempt(job) == Outcome::Served;
        if (next && (isServed || state.plain || !session.world.cluster.podsWithAffinity().empty())) line.add(next);
    }
}

bool hasRoomFor(State& state, const Lane& lane, int pods) {
    if (lane.kind < 0) return true;
    const Resources& request = state.kinds[lane.kind].request;
    return state.room.slotsFor(lane.kind, request) >= pods && !vetoOfRequest(state, lane.queue, request, pods);
}

} // namespace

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
        [&](Job& job) { return evictForJob(session, job, Reach::OtherJobs); });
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
        [&](Job& job) { return evictForJob(session, job, Reach::OtherQueues); });
}

} // namespace stowage::controllers::volcano
