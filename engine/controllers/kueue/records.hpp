#pragma once

#include "engine/controllers/kueue/state.hpp"

/// What a snapshot's Workload objects say of the jobs that came with them.
namespace stowage::controllers::kueue {

void file(State& state, const std::shared_ptr<const api::kueue::RecordedWorkload>& record);
/// Gives a Workload that has just been opened its record, if it has one, and with it its age and the count asked for.
/// `pod` is the first of a group of pods.
void recall(const State& state, Workload& wl, const cluster::Pod* pod = nullptr);
/// With the preemptor's names for its UIDs, as in our own messages.
std::string recordedMessage(const State& state, const Workload& wl);
/// Takes out of a shape the selector and the tolerations that Kueue had put into the job.
void undoInjection(const Workload& wl, const Role& role, cluster::PodShape& shape);
/// What a job that came with quota holds, whatever the quota is: by its record, or else by where its pods run.
Assignment assumeAssignment(const State& state, const cluster::Cluster& cluster, const Workload& wl);
/// Counts the pods that came placed into the domains that the Workload now holds.
void seatPods(State& state, const cluster::Cluster& cluster, Workload& wl);

} // namespace stowage::controllers::kueue
