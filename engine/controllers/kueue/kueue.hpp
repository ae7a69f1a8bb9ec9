#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// It must come before the workload controller and the scheduler, as its webhooks do.
std::unique_ptr<Controller> makeKueue();

} // namespace stowage::controllers
