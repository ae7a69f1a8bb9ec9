#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Follows `pkg/scheduler` and `pkg/controller` of kubernetes-sigs/kueue 0.19.
/// It must come before the workload controller and the scheduler, as its webhooks do.
std::unique_ptr<Controller> makeKueue();

} // namespace stowage::controllers
