#include "engine/controllers/kube_scheduler/permit_room.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/group_causes.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using namespace std::chrono_literals;
using cluster::PodId;

constexpr int kMostIdleRounds = 8;

bool isCoscheduled(const cluster::Group& group) {
    return group.kind == cluster::Group::Kind::Coscheduling;
}

/// As Go prints it: `5m0s`.
std::string goDuration(Duration duration) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(duration).count();
    if (seconds < 60) return fmt::format("{}s", seconds);
    return fmt::format("{}{}m{}s", seconds < 3600 ? "" : fmt::format("{}h", seconds / 3600), seconds / 60 % 60,
                       seconds % 60);
}

} // namespace

void PermitRoom::admit(World& world, PodId id) {
    const cluster::Pod& pod = world.cluster[id];
    cluster::Group& group = world.cluster.edit(pod.group);
    group.fit = countTowardsQuorum(world.cluster, group,
                                   [](const cluster::Pod& member) { return static_cast<bool>(member.node); });
    const int quorum = quorumOf(world.cluster, group);
    if (group.fit >= quorum) {
        for (const PodId member : group.members) {
            if (!world.cluster[member].node || world.cluster[member].phase != api::Phase::Pending) continue;
            forget(member);
            commitPod(world, member);
        }
        return;
    }

    const Duration limit =
        isCoscheduled(group)
            ? group.object->timeout.value_or(profileFor(world.cluster, pod.shape->schedulerName)->permitTimeout)
            : 5min;
    m_waits[id] = {world.now, std::max<Duration>(limit, 1s)};
    if (m_idleRounds < kMostIdleRounds) m_deadlines.set(id, world.now + m_waits[id].limit);
    world.cluster.nominate(id, {});
    world.announce(Change::Type::DevicesChanged, world.cluster[pod.node].host);
    const cluster::HeldAtPermit held{quorum};
    const bool hasTimedOut = pod.why && pod.queuedAt > pod.createdAt;
    explainPod(world, id,
               hasTimedOut
                   ? gangReason("Unschedulable", pod.why->message, held)
                   : gangReason("WaitingOnPermit", "waiting for minCount pods from a gang to be scheduled", held));
}

cluster::ConditionPtr PermitRoom::foreseeRejection(World& world, PodCycle& cycle, cluster::GroupId id) {
    const GroupTrial trial = rehearse(world, cycle, id);
    if (trial.error) return nullptr;
    noteTrial(world, trial);
    const cluster::Group& group = world.cluster[id];
    const int quorum = quorumOf(world.cluster, group);
    const auto failed =
        std::ranges::find_if(trial.members, [](const GroupTrial::Member& member) { return member.failure != nullptr; });
    if ((quorum - group.fit) * 10 <= quorum || failed == trial.members.end()) return nullptr;

    // Preemption speaks before Coscheduling does, so the pod that fails gets its turn at it.
    if (cycle.proposePreemption(world, failed->pod, *failed->failure).node) return nullptr;
    return gangReason(
        "Unschedulable",
        fmt::format("{} PodGroup {}/{} gets rejected due to Pod {} is unschedulable even after PostFilter",
                    failed->failure->message(), group.ns, group.name, world.cluster[failed->pod].name),
        shortfallOf(world.cluster, trial));
}

void PermitRoom::noteProgress(Time now) {
    if (std::exchange(m_idleRounds, 0) < kMostIdleRounds) return;
    for (const auto& [pod, wait] : m_waits)
        if (!m_deadlines.has(pod)) m_deadlines.set(pod, now + wait.limit - (now - wait.since) % wait.limit);
}

void PermitRoom::forget(PodId pod) {
    m_waits.erase(pod);
    m_deadlines.cancel(pod);
    m_returns.cancel(pod);
}

bool PermitRoom::releaseDue(World& world) {
    if (m_deadlines.next() > world.now) return false;
    ++m_idleRounds;
    while (const auto id = m_deadlines.takeDue(world.now)) {
        const bool isCosched = isCoscheduled(world.cluster[world.cluster[*id].group]);
        const std::string message =
            fmt::format("0/1 nodes are available: 1 rejected due to timeout after waiting {} at plugin {}.",
                        goDuration(m_waits.at(*id).limit), isCosched ? "Coscheduling" : "GangScheduling");
        forget(*id);
        releaseHold(world, *id);
        explainPod(world, *id, gangReason("Unschedulable", message, cluster::HeldAtPermit{.hasGivenUp = true}));
        m_returns.set(*id, world.now + 1s);
    }
    return true;
}

PodId PermitRoom::takeReturning(World& world) {
    const auto pod = m_returns.takeDue(world.now);
    if (pod) world.cluster.edit(*pod).queuedAt = world.now;
    return pod.value_or(PodId());
}

} // namespace stowage::controllers
