#pragma once

#include "engine/controllers/kueue/state.hpp"

/// What Kueue does to pods. All of it happens before the scheduler sees them.
namespace stowage::controllers::kueue {

/// The pod set that a pod is charged in. A plain pod that is like none of its group has none.
std::optional<std::size_t> setOf(const State& state, const Workload& wl, const cluster::Pod& pod);
/// Makes a pod one of the Workload's: released if that is admitted, and otherwise gated.
void addMember(State& state, World& world, Workload& wl, cluster::PodId pod);
/// Lifts Kueue's gates from a pod that waits, and gives it the Workload's grant and a domain.
void releasePod(State& state, World& world, Workload& wl, cluster::PodId pod);
/// Frees the domain of a pod that is going, for the pod that replaces it.
void vacateDomain(State& state, Member& member);

} // namespace stowage::controllers::kueue
