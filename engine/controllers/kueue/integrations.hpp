#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/controllers/kueue/workload.hpp"

/// What Kueue knows about each kind of workload.
namespace stowage::controllers::kueue {

/// Whether Kueue holds this kind back by suspending it. It gates the pods of the other kinds.
bool isSuspendable(const api::ObjectPtr& object);
/// `parallelism` is for a Job that is admitted in part.
api::ObjectPtr withSuspension(const api::ObjectPtr& job, bool suspended, std::optional<int> parallelism);
/// A Deployment, StatefulSet or LeaderWorkerSet, whose labels stand for its pods'.
bool isServing(const api::ObjectPtr& object);

/// Whether the two are JobSets that differ in the number, the size or the pods of their Jobs.
bool changesChildJobs(const api::ObjectPtr& before, const api::ObjectPtr& after);

/// Empty unless the annotation is a whole number above 0.
std::optional<int> positiveIn(const api::Labels& annotations, Name key);

struct PodGrouping {
    Name name;
    int size = 0; ///< Of a group of plain pods. 0 where the workload says what its pods will be.
};

/// The gated pods that are admitted together with this one.
PodGrouping groupingOf(const cluster::Cluster& cluster, const cluster::Pod& pod);

/// Empty while they cannot be known: a TrainJob has no runtime, or a group lacks pods.
std::vector<Role> rolesOf(const cluster::Cluster& cluster, const Workload& wl);
/// How many pods of a role are still needed at once.
int neededOf(const cluster::Cluster& cluster, const Workload& wl, const Role& role);

} // namespace stowage::controllers::kueue
