#pragma once

#include "engine/controllers/kube_scheduler/group_trial.hpp"

namespace stowage::controllers {

struct GroupPreemption {
    bool isUnderWay = false;
    std::string verdict; ///< What upstream adds to the group's own.
};

/// Workload-aware preemption, for a group whose cycle has failed. If evicting what has lower priority would let it
/// start, evicts as little of that as it can and nominates the members.
GroupPreemption preemptForGroup(World& world, PodCycle& cycle, cluster::GroupId root, const GroupTrial& failed);

} // namespace stowage::controllers
