#pragma once

#include "engine/controllers/tenancy.hpp"
#include "engine/controllers/volcano/state.hpp"

namespace stowage::controllers::volcano {

/// Adds the queues, who goes next, what fairshare holds against each namespace, and what the cache holds.
void describeState(const State& state, const World& world, Tenancy& tenancy);

} // namespace stowage::controllers::volcano
