#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// The cloud, or the data centre: delivers each NodePool's nodes, and charges for them.
std::unique_ptr<Controller> makeProvider();

} // namespace stowage::controllers
