#pragma once

#include "engine/controllers/volcano/job_trial.hpp"

/// An action passes over the jobs that it is sure to fail for, but upstream's failures give their pods a reason. These
/// try such jobs only to find it.
namespace stowage::controllers::volcano {

/// What `allocate` and `backfill` make of the job's waiting tasks.
TaskNotes diagnose(Session& session, Job& job);
/// For those that the session has no notes on yet.
void diagnoseAll(Session& session, const std::set<JobId>& jobs);

/// By job and task, the node that an attempt which was undone had found.
using Promises = std::map<std::pair<JobId, std::size_t>, cluster::NodeId>;

void rehearseEvictions(Session& session, Action action, const std::set<JobId>& jobs, Promises& promises);
/// Those from before `allocate` stand only where it found no node.
void notePromises(Session& session, const Promises& promises, bool areLatest);

} // namespace stowage::controllers::volcano
