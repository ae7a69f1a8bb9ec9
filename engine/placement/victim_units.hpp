#pragma once

#include "engine/cluster/disruption_budgets.hpp"

namespace stowage::placement {

/// What preemption takes or spares as one: a pod, or every placed pod of a group that is disrupted whole.
struct VictimUnit {
    std::vector<cluster::PodId> pods;
    int priority = 0;
    int rank = 0;                        ///< A composite outranks a group, and a group a pod.
    std::pair<Time, std::int64_t> start; ///< Of its first pod. What a snapshot found running started before the rest.
    bool breaksBudget = false;
};

/// The units of `pods` whose priority is below `priority`, in the order in which they are spared: those that would
/// break a disruption budget first, and then by importance. Without `honoursGroups` each pod is a unit.
std::vector<VictimUnit> victimUnits(const cluster::Cluster& cluster, std::span<const cluster::PodId> pods, int priority,
                                    bool honoursGroups, cluster::DisruptionAllowances& allowances);

/// Higher priority, then higher rank, more pods, and the earlier start.
bool isMoreImportant(const VictimUnit& left, const VictimUnit& right);

} // namespace stowage::placement
