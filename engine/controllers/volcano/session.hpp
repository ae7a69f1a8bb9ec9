#pragma once

#include "engine/api/policy.hpp"
#include "engine/controllers/volcano/order.hpp"
#include "engine/controllers/volcano/task_notes.hpp"

namespace stowage::controllers::volcano {

/// One round of the scheduler, in which it runs its actions.
struct Session {
    World& world;
    State& state;
    std::vector<JobId> admitted;
    std::vector<JobId> touched;
    std::vector<std::pair<cluster::PodId, cluster::NodeId>> evicted;   ///< They are off their nodes until it ends.
    std::map<const api::PodDisruptionBudget*, int> disruptionsAllowed; ///< As their statuses had it.
    std::vector<std::tuple<JobId, cluster::PodId, cluster::NodeId>> nominations; ///< They are written as it ends.
    /// Room may be held for a job without a pod being bound, so a job is diagnosed in its turn, before later ones hold
    /// any.
    bool diagnosesInTurn = false;
    std::map<JobId, TaskNotes> notes; ///< Of the jobs that are to have their statuses written.
    bool hasChangedAnything = false;  ///< For good: it has enqueued, bound or evicted.

    /// Call it once something has been kept of an attempt for the job.
    void touch(Job& job) {
        if (std::exchange(job.isTouched, true)) return;
        touched.push_back(job.id);
        fileJob(state, world.cluster, job);
    }
};

enum class Outcome : std::uint8_t {
    Served,
    ServedInPart, ///< It goes back into the line.
    Failed,
    Refused, ///< As would the rest of its lane be, whatever else this action does.
};

struct Round {
    bool ofAdmittedJobs = true;
    bool heedsCache = true;
    bool drainsQueues = true;
    bool triesAll = false;
};

/// Gives the waiting jobs their turns. `isPromising` may say no of a lane only if nothing would come of trying it.
template <typename Screen, typename Try>
void serve(Session& session, Round round, Screen isPromising, Try attempt) {
    State& state = session.state;
    Line line(state, session.world.now, round.drainsQueues);
    const bool triesAll = round.triesAll || state.plain;
    for (const int index : state.lanes.inUse(round.ofAdmittedJobs))
        if (Lane& lane = state.lanes[index];
            lane.first && !(round.heedsCache && lane.record.wakeOn != 0) && (triesAll || isPromising(lane)))
            line.add(lane.first);
    bool hasServed = false;
    while (const JobId id = line.take()) {
        Job& job = state.jobs[id];
        const JobId next = job.lane < 0 ? JobId() : state.lanes[job.lane].after(job);
        const Outcome outcome = attempt(job);
        if (outcome == Outcome::ServedInPart) line.add(id);
        if (next && (outcome != Outcome::Refused || triesAll)) line.add(next);
        // What has been given out is likely to have left nothing for most of the others.
        if (std::exchange(hasServed, outcome < Outcome::Failed) && !hasServed && !triesAll)
            line.dropIf([&](const Job& other) { return !other.isTouched && !isPromising(state.lanes[other.lane]); });
    }
}

void enqueue(Session& session);
void allocate(Session& session);
void backfill(Session& session);
void preempt(Session& session);
void reclaim(Session& session);

} // namespace stowage::controllers::volcano
