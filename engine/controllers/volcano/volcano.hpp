#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::controllers {

/// Follows `pkg/scheduler` of volcano-sh/volcano as it stood before v1.16, with its webhooks and the controllers of its
/// queues and PodGroups.
const Scheduler& volcanoScheduler();

} // namespace stowage::controllers
