#pragma once

#include "engine/controllers/kueue/state.hpp"

/// What becomes of a Workload's domains on a node that it can no longer use.
namespace stowage::controllers::kueue {

/// Whether their node has gone; or is not ready, or is tainted against the pods, and the last of them there is going.
bool isLost(const State& state, const cluster::Cluster& cluster, const Workload& wl, std::size_t set,
            const DomainAssignment& domains);
std::set<Name> lostNodesOf(const State& state, const cluster::Cluster& cluster, const Workload& wl);
/// Moves the domains of one node, within the domain that each pod set requires. False if it cannot.
bool replaceDomains(State& state, const cluster::Cluster& cluster, Workload& wl, Name node);

} // namespace stowage::controllers::kueue
