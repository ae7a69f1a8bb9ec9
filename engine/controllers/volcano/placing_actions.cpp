// enqueue, allocate and backfill.

#include "engine/controllers/volcano/diagnosis.hpp"

namespace stowage::controllers::volcano {
namespace {

void admit(Session& session, Job& job) {
    World& world = session.world;
    unbook(session.state, world.cluster, job);
    job.phase = api::GroupPhase::Inqueue;
    book(session.state, world.cluster, job);
    fileJob(session.state, world.cluster, job);
    session.state.markStale(job.id);
    if (job.spec->minResources && session.state.policy.has(Plugin::ResourceQuota))
        session.state.enqueuedOfNamespace[job.spec->key.ns].add(*job.spec->minResources);
    session.admitted.push_back(job.id);
    session.hasChangedAnything = true;
    world.record(cluster::EventType::GroupEnqueued,
                 job.owner ? world.cluster[world.cluster[job.owner].root].object->key : job.spec->key,
                 fmt::format("The queue {} admitted it", session.state.queues[job.queue].name));
}

class Allocation {
public:
    explicit Allocation(Session& session) : m_session(session), m_state(session.state) {}

    bool isPromising(const Lane& lane) {
        if (lane.kind < 0 || lane.hasNominees) return true;
        const TaskKind& kind = m_state.kinds[lane.kind];
        if (kind.isBestEffort || m_state.room.slotsFor(lane.kind, kind.request) < lane.need) return false;
        const auto known = m_mostOfKind.find(lane.kind);
        return (known == m_mostOfKind.end() || known->second >= lane.need) &&
               !vetoOfRequest(m_state, lane.queue, kind.request, lane.need);
    }

    Outcome giveTurn(Job& job) {
        if (isOverused(m_state, job.queue) || !isValid(m_state, job)) return Outcome::Refused;
        const std::size_t cursor = m_state.cursor;
        std::vector<SubJobProgress> sheets = std::move(m_sheets[job.id]);
        m_sheets.erase(job.id);
        JobTrial trial(m_session, job, sheets, nullptr);
        Statement statement(m_session);
        if (!trial.runUntilItPlaces(statement)) {
            // So that an attempt which comes to nothing leaves no trace, and may as well be left out.
            m_state.cursor = cursor;
            return learnFromFailure(job, sheets, trial, statement);
        }
        if (!isReady(m_state, job)) {
            statement.hold();
            return Outcome::Served;
        }
        statement.commit();
        if (!trial.hasTasksLeft()) return Outcome::Served;
        m_sheets[job.id] = std::move(sheets);
        return Outcome::ServedInPart;
    }

private:
    Outcome learnFromFailure(const Job& job, const std::vector<SubJobProgress>& sheets, const JobTrial& trial,
                             const Statement& statement) {
        // Pod affinity can tell apart pods that ask for the same, by their labels.
        if (job.lane < 0 || !m_session.world.cluster.podsWithAffinity().empty()) return Outcome::Failed;
        const int kind = m_state.lanes[job.lane].kind;
        // A gang of several kinds can fail, or not, by which nodes its first members happen to take.
        if (kind < 0) return trial.hasFoundRoom() ? Outcome::Failed : Outcome::Refused;
        if (m_state.kinds[kind].isPlain && !TopologyRules::applyTo(m_state, job) && !sheets.empty() &&
            !sheets.front().failedRoles.empty())
            m_mostOfKind[kind] = static_cast<int>(statement.steps().size());
        return Outcome::Refused;
    }

    Session& m_session;
    State& m_state;
    std::map<JobId, std::vector<SubJobProgress>> m_sheets;
    std::map<int, int> m_mostOfKind; ///< How many the nodes had room for, when a job last ran out of it.
};

} // namespace

void enqueue(Session& session) {
    const World& world = session.world;
    serve(
        session, {.ofAdmittedJobs = false}, [&](Lane& lane) { return mayEnqueue(session.state, world, lane); },
        [&](Job& job) {
            if (vetoOfEnqueue(session.state, world, job)) return Outcome::Refused;
            admit(session, job);
            return Outcome::Served;
        });
}

void allocate(Session& session) {
    if (!session.state.policy.has(Action::Enqueue))
        serve(
            session, {.ofAdmittedJobs = false}, [](const Lane&) { return true; },
            [&](Job& job) {
                admit(session, job);
                return Outcome::Served;
            });
    Allocation allocation(session);
    // Under hierarchical `drf` even a turn that comes to nothing changes the order of the queues.
    const bool triesAll = session.diagnosesInTurn || session.state.policy.asks(Hook::QueueOrder, Plugin::Drf);
    serve(
        session, {.drainsQueues = false, .triesAll = triesAll},
        [&](const Lane& lane) { return allocation.isPromising(lane); },
        [&](Job& job) {
            const Outcome outcome = allocation.giveTurn(job);
            if (outcome >= Outcome::Failed && session.diagnosesInTurn) session.notes[job.id] = diagnose(session, job);
            return outcome;
        });
}

void backfill(Session& session) {
    State& state = session.state;
    serve(
        session, {}, [](const Lane& lane) { return lane.hasBestEffort; },
        [&](Job& job) {
            if (!isValid(state, job) || job.tally.pendingBestEffort() == 0) return Outcome::Refused;
            Statement statement(session);
            for (Task& task : job.tasks) {
                if (!task.isWaiting() || !task.isBestEffort) continue;
                NodeChoice choice(session.world, state, job, task);
                if (const cluster::NodeId node = choice.choose(topology::HyperTree::kTop, -1))
                    statement.allocate(job, task, node, choice.attempt());
            }
            if (statement.steps().empty())
                return session.world.cluster.podsWithAffinity().empty() ? Outcome::Refused : Outcome::Failed;
            if (isReady(state, job))
                statement.commit();
            else
                statement.hold();
            return Outcome::Served;
        });
}

} // namespace stowage::controllers::volcano
