#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

std::unique_ptr<Controller> makeKubeScheduler(bool plain);

/// The profile that answers to a scheduler's name, or null. Unless it is configured, `default-scheduler` has upstream's
/// defaults.
const api::SchedulerProfile* profileFor(const cluster::Cluster& cluster, Name schedulerName);

} // namespace stowage::controllers
