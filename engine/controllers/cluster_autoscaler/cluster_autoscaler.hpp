#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Follows `cluster-autoscaler/core` of kubernetes/autoscaler.
std::unique_ptr<Controller> makeClusterAutoscaler();

} // namespace stowage::controllers
