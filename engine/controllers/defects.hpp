#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Where the run meets a defect of its release, says what the real one does. Stowage does what was intended.
void noticeDefect(World& world, const api::Object& object, api::Trait defect);

/// Looks out for those of the device allocator, and of the Job controller. It changes nothing.
std::unique_ptr<Controller> makeDefectWatch();

} // namespace stowage::controllers
