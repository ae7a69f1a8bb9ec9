#pragma once

#include "engine/controllers/volcano/session.hpp"

/// What the scheduler writes on pods and PodGroups as a session ends.
namespace stowage::controllers::volcano {

/// Gives its pods, its workload and its group their reasons. `notes` may be empty.
void writeStatuses(Session& session, Job& job, TaskNotes notes);
/// Moves its PodGroup on to the phase that its pods amount to.
void updatePhase(Session& session, Job& job);

/// Keeps the workloads of the job from counting as started, and a Volcano Job from making pods. Null lets them go.
void withhold(World& world, Job& job, const cluster::ConditionPtr& why);
/// The same, until a session has voted on it.
void awaitVote(World& world, Job& job);

} // namespace stowage::controllers::volcano
