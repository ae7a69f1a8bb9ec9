#include "engine/placement/victim_units.hpp"

#include "engine/cluster/group_tree.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

std::pair<Time, std::int64_t> startOf(const cluster::Pod& pod) {
    const bool isRecorded = pod.source && pod.source->status.startedAt > 0;
    return {pod.startedAt.value_or(kNever),
            isRecorded ? pod.source->status.startedAt : std::numeric_limits<std::int64_t>::max()};
}

VictimUnit unitOf(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::GroupId whole,
                  bool honoursGroups) {
    VictimUnit unit{{pod.id}, pod.shape->priority, 0, startOf(pod)};
    const cluster::Group* group = honoursGroups && pod.group ? &cluster[whole ? whole : pod.group] : nullptr;
    if (!group || !group->object || !group->isNative()) return unit;
    const api::Release& release = cluster.release();
    unit.priority = release.does(api::Trait::GroupsShareOnePriority) ? priorityAsVictim(cluster, pod)
                                                                     : *group->object->policy.priority;
    unit.rank = group->kind == cluster::Group::Kind::Composite           ? 2
                : whole || release.does(api::Trait::MembersRankAsGroups) ? 1
                                                                         : 0;
    if (!whole) return unit;
    unit.pods = membersUnder(cluster, whole);
    std::erase_if(unit.pods, [&cluster](cluster::PodId member) { return !cluster[member].node; });
    for (const cluster::PodId member : unit.pods) unit.start = std::min(unit.start, startOf(cluster[member]));
    return unit;
}

} // namespace

bool isMoreImportant(const VictimUnit& left, const VictimUnit& right) {
    return std::tuple(left.priority, left.rank, left.pods.size(), right.start) >
           std::tuple(right.priority, right.rank, right.pods.size(), left.start);
}

std::vector<VictimUnit> victimUnits(const cluster::Cluster& cluster, std::span<const cluster::PodId> pods, int priority,
                                    bool honoursGroups, cluster::DisruptionAllowances& allowances) {
    std::vector<VictimUnit> units;
    std::set<cluster::GroupId> seen;
    for (const cluster::PodId pod : pods) {
        const cluster::GroupId whole = honoursGroups ? disruptionUnitOf(cluster, cluster[pod]) : cluster::GroupId();
        if (whole && !seen.insert(whole).second) continue;
        if (VictimUnit unit = unitOf(cluster, cluster[pod], whole, honoursGroups); unit.priority < priority)
            units.push_back(std::move(unit));
    }
    std::ranges::stable_sort(units, isMoreImportant);

    for (const VictimUnit& unit : units)
        for (const cluster::PodId pod : unit.pods) allowances.prepare(cluster[pod]);
    cluster::DisruptionAllowances remaining = allowances;
    for (VictimUnit& unit : units)
        for (const cluster::PodId pod : unit.pods) unit.breaksBudget |= remaining.spend(cluster[pod]) != nullptr;
    std::stable_partition(units.begin(), units.end(), std::mem_fn(&VictimUnit::breaksBudget));
    return units;
}

} // namespace stowage::placement
