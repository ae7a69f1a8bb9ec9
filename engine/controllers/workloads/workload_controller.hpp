#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Runs the controller of each workload: Deployments, Jobs and the rest.
/// Follows `pkg/controller` of Kubernetes 1.34 to 1.37, and each operator's own.
std::unique_ptr<Controller> makeWorkloadController();

} // namespace stowage::controllers
