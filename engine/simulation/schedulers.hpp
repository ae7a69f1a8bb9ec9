#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::simulation {

/// A pod goes to the first that handles its name.
const std::vector<const controllers::Scheduler*>& allSchedulers();
/// For a program that has one of its own. Call it before any run is made.
void addScheduler(const controllers::Scheduler& scheduler);

} // namespace stowage::simulation
