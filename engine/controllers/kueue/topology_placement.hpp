#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

struct NoRoom {
    std::size_t set = 0;
    std::string cause; ///< Empty unless it was asked for.
};

/// Finds seats for each pod set that has a topology flavor. It takes none of them.
std::optional<NoRoom> findSeats(State& state, const cluster::Cluster& cluster, const Ticket& ticket,
                                Assignment& assignment, bool explain);

/// Whether some of a ticket's seats are on a node that has failed or gone.
bool hasLostSeats(const State& state, const cluster::Cluster& cluster, const Ticket& ticket);
/// Moves the seats of one lost node, within the domain that the pod set requires. False if it cannot.
bool replaceLostSeats(State& state, const cluster::Cluster& cluster, Ticket& ticket);

} // namespace stowage::controllers::kueue
