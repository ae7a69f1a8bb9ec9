#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Device failures and repairs, device taints, and the eviction that a `NoExecute` one brings.
std::unique_ptr<Controller> makeDeviceHealth();
/// Node failures and repairs, cordons, node taints, and the eviction that a `NoExecute` one brings.
std::unique_ptr<Controller> makeNodeLifecycle();
/// `kubectl drain`, once the node is cordoned.
std::unique_ptr<Controller> makeDrainer();

} // namespace stowage::controllers
