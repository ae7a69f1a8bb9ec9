#pragma once

#include "engine/controllers/kai/queues.hpp"

#include <span>

namespace stowage::controllers::kai {

/// Gives each of the siblings its fair share of the amount, and its entitlement. They are in order of name.
void divideAmong(std::span<Queue* const> siblings, const Quantities& amount, double kValue);

} // namespace stowage::controllers::kai
