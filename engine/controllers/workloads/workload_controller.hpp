#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Runs the controller of each workload: Deployments, Jobs and the rest.
std::unique_ptr<Controller> makeWorkloadController();

} // namespace stowage::controllers
