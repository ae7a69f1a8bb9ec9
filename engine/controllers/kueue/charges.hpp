#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

/// Why a Workload can never be queued as it is.
struct Inadmissible {
    std::string message;
    cluster::Reason cause = cluster::InvalidSpec{};
};

/// Sets what each pod of a set is charged, for its requests and its claims.
std::optional<Inadmissible> chargePods(State& state, const cluster::Cluster& cluster, Name ns, PodSet& set);

} // namespace stowage::controllers::kueue
