#pragma once

#include "engine/controllers/kube_scheduler/group_trial.hpp"

namespace stowage::controllers {

/// Workload-aware preemption, for a group whose cycle has failed. If evicting what has lower priority would let it
/// start, evicts as little of that as it can and nominates the members. Gives upstream's verdict either way.
std::string preemptForGroup(World& world, PodCycle& cycle, cluster::GroupId root, const GroupTrial& failed);

/// Whether victims are still leaving the nodes that the waiting members were promised.
bool awaitsVictims(const cluster::Cluster& cluster, const GroupTrial& failed);

} // namespace stowage::controllers
