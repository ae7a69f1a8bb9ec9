#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

std::unique_ptr<Controller> makeClusterAutoscaler();

} // namespace stowage::controllers
