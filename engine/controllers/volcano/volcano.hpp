#pragma once

#include "engine/controllers/controller.hpp"

namespace stowage::controllers {

/// Volcano's scheduler, with its webhooks and the controllers of its queues and PodGroups. It must act before the
/// controllers of workloads, so that a Volcano Job makes no pods until it is admitted.
std::unique_ptr<Controller> makeVolcano(bool plain);

} // namespace stowage::controllers
