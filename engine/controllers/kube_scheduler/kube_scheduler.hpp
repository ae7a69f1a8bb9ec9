#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::controllers {

/// Follows `pkg/scheduler` of Kubernetes 1.34 to 1.37. Its controller also runs the profiles that call an extender, by
/// the `Rules` of that extender's Scheduler.
const Scheduler& kubeScheduler();

/// The profile that answers to a scheduler's name, or null. Unless it is configured, `default-scheduler` has upstream's
/// defaults.
const api::SchedulerProfile* profileFor(const cluster::Cluster& cluster, Name schedulerName);

} // namespace stowage::controllers
