#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Makes the claims of pods' ephemeral volumes, and binds the claims that do not wait for a pod's node.
/// Follows `pkg/controller/volume` of Kubernetes 1.34 to 1.37.
std::unique_ptr<Controller> makeVolumeController();

} // namespace stowage::controllers
