#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

/// Sets what each pod of a set is charged, for its requests and its claims. Gives why it is inadmissible, if it is.
std::string chargePods(State& state, const cluster::Cluster& cluster, Name ns, PodSet& set);

} // namespace stowage::controllers::kueue
