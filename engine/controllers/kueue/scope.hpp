#pragma once

#include "engine/controllers/kueue/state.hpp"

/// Which jobs and pods Kueue manages, and in which LocalQueue.
namespace stowage::controllers::kueue {

bool managesNamespace(const State& state, const cluster::Cluster& cluster, Name ns);
/// Empty for an object that names no queue, and has none by default.
Name queueNameOf(const State& state, const cluster::Cluster& cluster, const api::Object& object);
/// Whether this is a job that gets a Workload of its own.
bool managesJob(const State& state, const cluster::Cluster& cluster, const cluster::Workload& workload);
/// Whether a workload is, or is part of, a kind of job that Kueue can suspend.
bool isUnderJob(const State& state, const cluster::Cluster& cluster, cluster::WorkloadId workload);
/// What names the queue of a pod that is under no job; null if Kueue leaves it alone.
api::ObjectPtr sourceOf(const State& state, const cluster::Cluster& cluster, const cluster::Pod& pod);

} // namespace stowage::controllers::kueue
