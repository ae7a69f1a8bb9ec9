#pragma once

#include "engine/controllers/volcano/job_trial.hpp"

/// What the scheduler writes on pods and PodGroups as a session ends.
namespace stowage::controllers::volcano {

/// Tries the job's waiting tasks once more, as the next session would, only to see what stops them.
TaskNotes diagnose(Session& session, Job& job);
/// Whether the other jobs of its lane would have the same diary.
bool holdsForLane(const Session& session, const TaskNotes& notes);
/// Gives its pods, its workload and its group their reasons. `diary` may be empty.
void writeStatuses(Session& session, Job& job, TaskNotes notes);
/// Moves its PodGroup on to the phase that its pods amount to.
void updatePhase(Session& session, Job& job);

/// Keeps the workloads of the job from counting as started, and a Volcano Job from making pods. Null lets them go.
void withhold(World& world, Job& job, const cluster::ConditionPtr& why);
/// The same, until a session has voted on it.
void awaitVote(World& world, Job& job);

} // namespace stowage::controllers::volcano
