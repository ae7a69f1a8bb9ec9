#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// The resourceclaim controller: makes each pod's claims from their templates, and frees a claim's devices when its
/// last user has gone.
/// Follows `pkg/controller/resourceclaim` of Kubernetes 1.34 to 1.37.
std::unique_ptr<Controller> makeClaimController();

} // namespace stowage::controllers
