#pragma once

#include "engine/controllers/scheduler.hpp"

namespace stowage::controllers {

/// Stands for every scheduler that is not modelled. Its pods stay Pending, and are judged by the default filters.
const Scheduler& otherSchedulers();

} // namespace stowage::controllers
