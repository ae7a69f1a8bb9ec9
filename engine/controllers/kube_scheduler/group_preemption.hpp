#pragma once

#include "engine/controllers/kube_scheduler/group_trial.hpp"

namespace stowage::controllers {

struct GroupPreemption {
    enum class Outcome : std::uint8_t { NotEligible, Ongoing, NoVictims, NoPlacement, Found };
    Outcome outcome = Outcome::NotEligible;
    std::string verdict; ///< In upstream's words.
};

/// Workload-aware preemption, for a group whose cycle has failed. If evicting what has lower priority would let it
/// start, evicts as little of that as it can and nominates the members.
GroupPreemption preemptForGroup(World& world, PodCycle& cycle, cluster::GroupId root, const GroupTrial& failed);

/// Whether victims are still leaving the nodes that the waiting members were promised.
bool awaitsVictims(const cluster::Cluster& cluster, const GroupTrial& failed);

} // namespace stowage::controllers
