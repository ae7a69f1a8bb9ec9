#include "engine/controllers/kube_scheduler/group_cycle.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/group_preemption.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::GroupId;
using cluster::WaitingOn;
using Member = GroupTrial::Member;

const Name kUnschedulable("Unschedulable"), kSchedulerError("SchedulerError");

void setCondition(World& world, GroupId id, cluster::Group::Condition condition) {
    cluster::Group& group = world.cluster.edit(id);
    // It never goes back from True.
    if (group.scheduled && group.scheduled->status) return;
    if (condition.status)
        world.record(cluster::EventType::GroupScheduled, group.object->key,
                     group.domain.empty() ? "It has its quorum" : "It has its quorum, in " + group.domain.str());
    group.scheduled = std::move(condition);
}

bool failWithError(World& world, GroupId root, const std::string& message, const cluster::Reason& cause,
                   std::string_view lead = {}) {
    const auto why = cluster::share({.waitingOn = WaitingOn::Scheduler,
                                     .reason = kSchedulerError,
                                     .message = message,
                                     .cause = cause,
                                     .lead = lead});
    setCondition(world, root, {false, kSchedulerError, message});
    bool changed = false;
    for (const cluster::PodId pod : membersUnder(world.cluster, root))
        if (world.cluster[pod].phase == api::Phase::Pending) changed |= explainPod(world, pod, why);
    return changed;
}

/// A group's claim keeps its devices with no pod running, until a cycle of that group fails.
void freeIdleClaims(World& world, const cluster::Group& group) {
    for (const cluster::ClaimId id : group.claims) {
        if (!id || !world.cluster[id].allocation || world.cluster[id].isUsed()) continue;
        world.announceHolders(*world.cluster[id].allocation);
        world.cluster.setAllocation(id, nullptr);
    }
}

/// The messages of a cycle that bound nothing.
class Verdicts {
public:
    Verdicts(const cluster::Cluster& cluster, const GroupTrial& trial, std::string preemption)
        : m_cluster(cluster), m_root(cluster[trial.notes.back().group]), m_preemption(std::move(preemption)) {
        const bool someFit =
            std::ranges::any_of(trial.members, [](const Member& member) { return member.node && member.verdict; }) ||
            (!trial.succeeded && trial.notes.back().fit > 0);
        m_waitingOn =
            someFit || std::ranges::none_of(trial.members, [](const Member& m) { return m.failure != nullptr; })
                ? WaitingOn::Gang
                : WaitingOn::Scheduler;
        const auto nominated = std::ranges::find_if(trial.members, [&cluster](const Member& member) {
            return static_cast<bool>(cluster[member.pod].nominated);
        });
        m_cause = nominated != trial.members.end() ? cluster::AwaitsVictims{} : shortfallOf(cluster, trial);
    }

    std::string ofGroup(const std::string& verdict) const {
        return m_preemption.empty() ? verdict : verdict + ", " + m_preemption;
    }

    cluster::ConditionPtr of(const Member& member) {
        const std::tuple key(member.failure.get(), member.verdict.get(), static_cast<bool>(member.node));
        cluster::ConditionPtr& known = m_known[key];
        if (!known) known = cluster::share({m_waitingOn, kUnschedulable, messageOf(member), m_cause});
        return known;
    }

private:
    std::string messageOf(const Member& member) const {
        const bool isLate = m_cluster.release().minor() >= 37;
        if (member.failure && !member.node)
            return explainFailure(*member.failure, isLate ? "" : tailOf(member))->message;
        const std::string verdict = member.verdict ? *member.verdict : std::string(kGroupUnschedulable);
        if (!member.node) return verdict;
        if (isLate)
            return ofGroup(verdict.starts_with(kGroupUnschedulable)
                               ? verdict
                               : fmt::format("{}, {}", kGroupUnschedulable, verdict));
        if (m_cluster[member.pod].nominated)
            return fmt::format("{}, pod group is waiting for preemption to complete", kGroupUnschedulable);
        return fmt::format("{}, waiting for minCount pods from a gang to be scheduled, one or more plugins asked to "
                           "wait and no plugin rejected pod",
                           kGroupUnschedulable);
    }

    std::string tailOf(const Member& member) const {
        const std::string_view why = !m_root.object->policy.topologyKey.empty()
                                         ? "not eligible due to placement-based pod group scheduling limitation"
                                     : m_cluster.release().preemptsForGroups()
                                         ? "not eligible due to workload aware preemption enabled"
                                         : std::string_view(member.preemption.failure);
        return fmt::format("{}, preemption: {}", claimVerdict(*member.failure), why);
    }

    const cluster::Cluster& m_cluster;
    const cluster::Group& m_root;
    std::string m_preemption;
    WaitingOn m_waitingOn;
    cluster::Reason m_cause;
    std::map<std::tuple<const void*, const void*, bool>, cluster::ConditionPtr> m_known;
};

std::string preemptAsGroup(World& world, PodCycle& cycle, const cluster::Group& root, const GroupTrial& trial) {
    const bool hasTopology = !root.object->policy.topologyKey.empty();
    if (world.cluster.release().minor() < 37 && hasTopology)
        return "workload aware preemption is not supported for pod groups with scheduling constraints";
    using Outcome = GroupPreemption::Outcome;
    const auto [outcome, verdict] = preemptForGroup(world, cycle, root.id, trial);
    if (world.cluster.release().minor() < 37) return outcome == Outcome::Found ? "" : verdict;
    const bool isFinal = outcome == Outcome::NotEligible || outcome == Outcome::NoPlacement;
    const bool claimsSpeak = isFinal && !hasTopology && root.kind != cluster::Group::Kind::Composite;
    return fmt::format("{}pod group preemption: {}",
                       claimsSpeak ? "deallocation and deletion of ResourceClaims completed, " : "", verdict);
}

/// 1.36 without WorkloadAwarePreemption. Victims go even if the gang falls short.
bool preemptOneByOne(World& world, const GroupTrial& trial) {
    bool hasEvicted = false;
    for (const Member& member : trial.members) {
        preemptVictims(world, member.pod, member.preemption.victims, "pod");
        hasEvicted |= !member.preemption.victims.empty();
        promiseNode(world, member.pod, trial.succeeded ? member.node : cluster::NodeId());
    }
    return hasEvicted;
}

} // namespace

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

bool GroupCycle::run(World& world, PodCycle& cycle, GroupId id) {
    cluster::Cluster& cluster = world.cluster;
    if (const auto error = findDisagreement(cluster, id))
        return failWithError(world, id, *error, cluster::InvalidSpec{}, "Its gang's pods do not agree");
    const auto last = m_lastPreemptedAt.find(id);
    const auto isLeaving = [&cluster](cluster::PodId pod) { return hasVictimsLeaving(cluster, cluster[pod]); };
    const bool membersPreempt =
        !cluster.release().preemptsForGroups() && cluster[id].object->policy.topologyKey.empty();
    const bool mayEvict = membersPreempt && (last == m_lastPreemptedAt.end() || last->second < world.now) &&
                          std::ranges::none_of(cluster[id].members, isLeaving);

    const std::size_t cursor = cycle.cursor();
    std::optional<cluster::Transaction> transaction(std::in_place, cluster);
    const GroupTrial trial = tryGroup(world, cycle, id, *transaction, membersPreempt);
    const std::vector<Member> placed = trial.placed();
    const auto broken = std::ranges::find_if(
        trial.members, [](const Member& member) { return member.failure && member.failure->error; });
    const bool binds = !placed.empty() && broken == trial.members.end() &&
                       std::ranges::none_of(placed, [](const Member& m) { return m.failure != nullptr; });
    if (binds) transaction->commit();
    transaction.reset();
    noteTrial(world, trial);
    if (binds) {
        for (const Member& member : placed) commitPod(world, member.pod);
        for (const GroupTrial::Note& note : trial.notes)
            if (!note.verdict) setCondition(world, note.group, {true, Name("Scheduled")});
        return true;
    }

    cycle.setCursor(cursor);
    if (broken != trial.members.end())
        return failWithError(world, id, broken->failure->message(), broken->failure->cause());
    if (trial.members.empty()) return false;
    for (const GroupTrial::Note& note : trial.notes) freeIdleClaims(world, cluster[note.group]);
    if (mayEvict && preemptOneByOne(world, trial)) m_lastPreemptedAt[id] = world.now;

    Verdicts verdicts(cluster, trial,
                      cluster.release().preemptsForGroups() ? preemptAsGroup(world, cycle, cluster[id], trial) : "");
    for (const GroupTrial::Note& note : trial.notes)
        setCondition(
            world, note.group,
            {false, kUnschedulable, verdicts.ofGroup(note.verdict ? *note.verdict : std::string(kGroupUnschedulable))});
    bool changed = false;
    for (const Member& member : trial.members) changed |= explainPod(world, member.pod, verdicts.of(member));
    return changed;
}

} // namespace stowage::controllers
