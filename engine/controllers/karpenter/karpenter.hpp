#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Karpenter, with every NodePool of Stowage's as one instance type of a single NodePool of its own.
std::unique_ptr<Controller> makeKarpenter();

} // namespace stowage::controllers
