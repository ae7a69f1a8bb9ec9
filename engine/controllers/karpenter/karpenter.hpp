#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Karpenter, with every NodePool of Stowage's as one instance type.
/// Follows `pkg/controllers` of kubernetes-sigs/karpenter.
std::unique_ptr<Controller> makeKarpenter(std::uint64_t seed);

} // namespace stowage::controllers
