#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers::kai {

/// The binder's part in sharing a GPU: a pod of its own holds each that is shared.

/// Labels a pod that is about to be bound with the shared GPUs that it is to be on.
void labelWithCards(cluster::Pod& pod, const std::vector<Name>& cards);
/// Gives a pod that is on a node its fraction of those, with a reservation pod for any that has none yet.
void borrowCards(World& world, cluster::PodId pod);
/// Ends the reservation pods that this one was the last to use.
void returnCards(World& world, const cluster::Pod& ended);

} // namespace stowage::controllers::kai
