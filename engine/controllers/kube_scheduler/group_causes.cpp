#include "engine/controllers/kube_scheduler/group_causes.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/queue.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::PodId;
using Member = GroupTrial::Member;

bool isJustMade(const World& world, const cluster::Pod& pod) {
    return pod.createdAt == world.now && !pod.why && !pod.node;
}

/// The pods that have started while this one waited, though they were behind it in line.
std::vector<PodId> overtakersOf(const cluster::Cluster& cluster, const PodCycle& cycle, const cluster::Pod& waiting) {
    const SchedulingQueue::Position own = SchedulingQueue::positionOf(cluster, waiting.id);
    std::vector<PodId> overtakers;
    for (const PodId id : cycle.placedSince(cluster, waiting.createdAt))
        if (const cluster::Pod& pod = cluster[id];
            pod.spec->nodeName.empty() && !belongsToNode(cluster, pod) &&
            !(pod.group && rootOf(cluster, pod.group) == rootOf(cluster, waiting.group)) &&
            own < SchedulingQueue::positionOf(cluster, id))
            overtakers.push_back(id);
    std::ranges::sort(overtakers, {}, [&cluster](PodId id) { return std::pair(cluster[id].startedAt, id); });
    return overtakers;
}

OvertakingMemo findOvertaking(World& world, PodCycle& cycle, const GroupTrial& failed) {
    constexpr std::size_t kFewOvertakers = 32;
    cluster::Cluster& cluster = world.cluster;
    const cluster::Pod& waiting = cluster[failed.members[0].pod];
    const Duration waited = world.now - waiting.createdAt;
    const std::vector<PodId> overtakers =
        waited > Duration(0) ? overtakersOf(cluster, cycle, waiting) : std::vector<PodId>();
    // With many it costs more than the cycle itself, so it is not asked again until the wait is a quarter longer.
    OvertakingMemo memo{.holdsUntil = overtakers.size() > kFewOvertakers ? world.now + waited / 4 : Time{0}};
    if (overtakers.empty() || !wouldFitWithout(world, cycle, failed.notes.back().group, overtakers)) return memo;
    memo.found = {static_cast<int>(overtakers.size()), cluster[cluster[overtakers[0]].root].object->key,
                  std::numeric_limits<int>::min()};
    for (const PodId pod : overtakers)
        memo.found->priority = std::max(memo.found->priority, priorityAsVictim(cluster, cluster[pod]));
    return memo;
}

} // namespace

GroupTrial rehearse(World& world, PodCycle& cycle, cluster::GroupId root, TrialRules rules) {
    const std::size_t cursor = cycle.cursor();
    cluster::Transaction rehearsal(world.cluster);
    GroupTrial trial = tryGroup(world, cycle, root, rehearsal, rules);
    cycle.setCursor(cursor);
    return trial;
}

bool wouldFitWithout(World& world, PodCycle& cycle, cluster::GroupId root, std::span<const PodId> pods) {
    cluster::Transaction without(world.cluster);
    for (const PodId pod : pods) {
        if (world.cluster[pod].node) without.detach(pod);
        for (const cluster::Holding& holding : world.cluster[pod].holdings)
            if (world.cluster[holding.claim].users.size() == 1) without.allocate(holding.claim, nullptr);
    }
    return !rehearse(world, cycle, root).placed().empty();
}

void noteTrial(World& world, const GroupTrial& trial) {
    for (const GroupTrial::Note& note : trial.notes) {
        world.cluster.edit(note.group).fit = note.fit;
        world.cluster.edit(note.group).domain = note.domain;
    }
}

cluster::Reason shortfallOf(const cluster::Cluster& cluster, const GroupTrial& trial) {
    // Children come before their parents, so this is the group where the trouble starts.
    const auto note = std::ranges::find_if(
        trial.notes, [&cluster](const GroupTrial::Note& n) { return n.fit < quorumOf(cluster, cluster[n.group]); });
    const auto failed =
        std::ranges::find_if(trial.members, [](const Member& member) { return member.failure != nullptr; });
    if (note == trial.notes.end() ||
        (note->fit == 0 && failed != trial.members.end() && trial.notes.size() == 1 && note->domain.empty()))
        return failed == trial.members.end() ? cluster::Untried{cluster::Untried::At::Group} : failed->failure->cause();

    const cluster::Group& group = cluster[note->group];
    const Name key = group.object->policy.topologyKey;
    return cluster::GangShort{.fit = note->fit,
                              .quorum = quorumOf(cluster, group),
                              .countsGroups = group.kind == cluster::Group::Kind::Composite,
                              .part = group.parent ? group.name : Name(),
                              .topologyKey = key,
                              .domain = key.empty() ? Name() : note->domain};
}

cluster::Reason causeOf(World& world, PodCycle& cycle, const GroupTrial& failed, OvertakingMemo& memo) {
    const cluster::Cluster& cluster = world.cluster;
    for (const Member& member : failed.members)
        if (member.failure && member.failure->atBinding) return member.failure->atBinding->cause;
    if (std::ranges::any_of(failed.members, [&cluster](const Member& member) {
            return static_cast<bool>(cluster[member.pod].nominated);
        }))
        return cluster::AwaitsVictims{};
    const cluster::Group& root = cluster[failed.notes.back().group];
    const int started =
        countTowardsQuorum(cluster, root, [](const cluster::Pod& pod) { return static_cast<bool>(pod.node); });
    if (root.earlyChoice && started > 0 && started < root.earlyChoice->fitThere &&
        root.domain == root.earlyChoice->domain)
        return *root.earlyChoice;
    if (started < quorumOf(cluster, root) && quorumOf(cluster, root) > 1 && !world.settings.isUnread) {
        if (world.now >= memo.holdsUntil) memo = findOvertaking(world, cycle, failed);
        if (memo.found) return *memo.found;
    }
    return shortfallOf(cluster, failed);
}

bool firstPodsFit(World& world, PodCycle& cycle, cluster::GroupId root) {
    const cluster::Cluster& cluster = world.cluster;
    const std::vector<PodId>& members = cluster[root].members;
    return std::ssize(members) > quorumOf(cluster, cluster[root]) &&
           std::ranges::all_of(members, [&](PodId id) { return isJustMade(world, cluster[id]); }) &&
           !rehearse(world, cycle, root).placed().empty();
}

std::optional<std::size_t> seenByFirstCycle(World& world, PodCycle& cycle, cluster::GroupId root) {
    const cluster::Cluster& cluster = world.cluster;
    const cluster::Group& group = cluster[root];
    const Name key = group.object->policy.topologyKey;
    const auto isNewFromJob = [&](PodId id) {
        const cluster::Pod& pod = cluster[id];
        return !pod.source && isJustMade(world, pod) && cluster[pod.owner].object->key.kind == "Job";
    };
    const auto quorum = static_cast<std::size_t>(quorumOf(cluster, group));
    if (key.empty() || group.members.size() <= quorum || !std::ranges::all_of(group.members, isNewFromJob))
        return std::nullopt;

    // The Job controller makes one pod, then two, then four. A quorum of one is nearly always tried alone; for a
    // larger one the controller usually gets ahead of the scheduler.
    const GroupTrial whole = rehearse(world, cycle, root),
                     first = rehearse(world, cycle, root, {.mostMembers = quorum});
    if (!first.succeeded || !whole.succeeded || first.notes.back().domain == whole.notes.back().domain)
        return std::nullopt;
    const bool isEarly = quorum == 1;
    world.noticeAbout(cluster[group.members[0]], Severity::Warning,
                      fmt::format("its {} is a race in a real cluster, as the scheduler starts once minCount pods "
                                  "exist: its first pods would choose {}, and all together {}. The {} is the usual "
                                  "outcome, and is shown; a minCount of {} removes the race",
                                  key, first.notes.back().domain, whole.notes.back().domain,
                                  isEarly ? "first" : "second", group.members.size()));
    if (!isEarly) return std::nullopt;
    world.cluster.edit(root).earlyChoice = {static_cast<int>(quorum), key, first.notes.back().domain,
                                            whole.notes.back().domain, whole.podsWithRoom()};
    return quorum;
}

} // namespace stowage::controllers
