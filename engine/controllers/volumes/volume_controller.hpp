#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Makes the claims of pods' ephemeral volumes, and binds the claims that do not wait for a pod's node.
std::unique_ptr<Controller> makeVolumeController();

} // namespace stowage::controllers
