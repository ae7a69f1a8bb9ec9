#pragma once

#include "engine/controllers/kueue/charges.hpp"

namespace stowage::controllers::kueue {

struct Measured {
    std::vector<PodSet> sets;
    std::optional<Inadmissible> fault;
};

/// What each of a Workload's roles is charged, and asks of the topology.
Measured measure(State& state, World& world, const Workload& wl);
/// Equal for two Workloads that no cycle could tell apart but by age.
std::string signatureOf(const Workload& wl, bool byLocalQueue);

} // namespace stowage::controllers::kueue
