#include "engine/controllers/volcano/diagnosis.hpp"

namespace stowage::controllers::volcano {
namespace {

/// Whether the other jobs of its lane would have the same notes.
bool holdsForLane(const Session& session, const TaskNotes& notes) {
    // Which of the nodes that are equally good a pod takes goes by its name.
    return session.world.cluster.podsWithAffinity().empty() &&
           std::ranges::all_of(notes.tasks,
                               [](const TaskNotes::Note& note) { return note.reached == Status::Pending; });
}

} // namespace

TaskNotes diagnose(Session& session, Job& job) {
    State& state = session.state;
    TaskNotes notes;
    if (!job.account.isBooked || job.isPending() || job.tally[Status::Pending] == 0 || !isValid(state, job))
        return notes;
    const std::size_t cursor = state.cursor;
    std::vector<SubJobProgress> sheets;
    JobTrial trial(session, job, sheets, &notes);
    if (!isOverused(state, job.queue)) {
        Statement dryRun(session);
        trial.runUntilItPlaces(dryRun);
    }
    for (std::size_t i = 0; i < job.tasks.size(); ++i) {
        const Task& task = job.tasks[i];
        if (!task.isWaiting()) continue;
        if (!task.isBestEffort && isOverused(state, job.queue))
            notes.tasks[i].veto = Veto{Veto::Cause::OverQuota, job.queue};
        if (!task.isBestEffort || !state.policy.has(Action::Backfill)) continue;
        if (NodeChoice choice(session.world, state, job, task); !choice.choose(topology::HyperTree::kTop, -1))
            notes.tasks[i].failure = std::make_shared<const FitFailure>(choice.diagnose(topology::HyperTree::kTop));
    }
    state.cursor = cursor;
    return notes;
}

void diagnoseAll(Session& session, const std::set<JobId>& jobs) {
    std::map<int, JobId> likeItsLane;
    for (const JobId id : jobs) {
        const auto [entry, isNew] = session.notes.try_emplace(id);
        if (!isNew) continue;
        Job& job = session.state.jobs[id];
        const auto known = likeItsLane.find(job.lane);
        entry->second = known == likeItsLane.end() ? diagnose(session, job) : session.notes[known->second];
        if (job.lane >= 0 && !session.state.plain && holdsForLane(session, entry->second))
            likeItsLane.emplace(job.lane, id);
    }
}

void rehearseEvictions(Session& session, Action action, const std::set<JobId>& jobs, Promises& promises) {
    State& state = session.state;
    std::set<int> hopelessLanes;
    const std::set<cluster::PodId> forgotten = state.forgotten, preFiltered = state.preFiltered;
    for (const JobId id : jobs) {
        Job& job = state.jobs[id];
        if (job.lane < 0 || job.isPending() || hopelessLanes.contains(job.lane)) continue;
        {
            Statement statement(session);
            // What succeeds is told by the action itself.
            if (!tryEvictions(session, job, action, statement))
                for (const Statement::Step& step : statement.steps())
                    if (step.status == Status::Pipelined) promises[{id, step.task - job.tasks.data()}] = step.node;
            if (statement.steps().empty() && !state.plain && session.world.cluster.podsWithAffinity().empty())
                hopelessLanes.insert(job.lane);
        }
        state.forgotten = forgotten;
        state.preFiltered = preFiltered;
    }
}

void notePromises(Session& session, const Promises& promises, bool areLatest) {
    for (const auto& [seat, node] : promises) {
        std::vector<TaskNotes::Note>& notes = session.notes[seat.first].tasks;
        notes.resize(session.state.jobs[seat.first].tasks.size());
        if (TaskNotes::Note& note = notes[seat.second]; areLatest || note.reached == Status::Pending)
            note.promised = node;
    }
}

} // namespace stowage::controllers::volcano
