#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

struct Measured {
    std::vector<PodSet> sets;
    std::string fault; ///< Why it is inadmissible, if it is.
};

/// What each of a ticket's roles is charged, and asks of the topology.
Measured measure(State& state, World& world, const Ticket& ticket);
/// Equal for two tickets that no cycle could tell apart but by age.
std::string signatureOf(const Ticket& ticket);

} // namespace stowage::controllers::kueue
