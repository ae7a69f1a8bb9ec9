#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::controllers {

/// The KAI scheduler, with its pod-grouper and its binder.
const Scheduler& kaiScheduler();

} // namespace stowage::controllers
