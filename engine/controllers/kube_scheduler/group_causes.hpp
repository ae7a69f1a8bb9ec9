#pragma once

#include "engine/controllers/kube_scheduler/group_trial.hpp"

namespace stowage::controllers {

/// Keeps what a trial found in each group's record.
void noteTrial(World& world, const GroupTrial& trial);
/// What a failed trial lacked.
cluster::Reason shortfallOf(const cluster::Cluster& cluster, const GroupTrial& trial);

/// What the last look for a gang's overtakers found.
struct OvertakingMemo {
    std::optional<cluster::Overtaken> found;
    Time holdsUntil{0};
};

/// The same, unless there is a story behind it: the gang was overtaken, or its first pods chose its domain.
cluster::Reason causeOf(World& world, PodCycle& cycle, const GroupTrial& failed, OvertakingMemo& memo);

/// A trial that leaves the cluster and the cycle as they were.
GroupTrial rehearse(World& world, PodCycle& cycle, cluster::GroupId root, TrialRules rules = {});
/// Whether the group would start if those pods had not.
bool wouldFitWithout(World& world, PodCycle& cycle, cluster::GroupId root, std::span<const cluster::PodId> pods);

/// How many of a Job's pods there are when its group's first cycle starts, if that is not all and bears on its domain.
/// It also records what the others will have lost by it.
std::optional<std::size_t> seenByFirstCycle(World& world, PodCycle& cycle, cluster::GroupId root);
/// Whether a new group has room for a quorum. Pods are made one by one, so those are bound before the rest preempt.
bool firstPodsFit(World& world, PodCycle& cycle, cluster::GroupId root);

} // namespace stowage::controllers
