#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::controllers {

/// Follows HAMi 2.10, for NVIDIA's GPUs: a webhook, and a kube-scheduler that calls an extender.
const Scheduler& hamiScheduler();

} // namespace stowage::controllers
