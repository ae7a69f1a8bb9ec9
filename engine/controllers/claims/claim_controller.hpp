#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// The resourceclaim controller: makes each pod's claims from their templates, and frees a claim's devices when its
/// last user has gone.
std::unique_ptr<Controller> makeClaimController();

} // namespace stowage::controllers
