#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Runs the placed pods: their work, their grace periods, and what a dead device or node does to both.
std::unique_ptr<Controller> makeKubelet();

} // namespace stowage::controllers
