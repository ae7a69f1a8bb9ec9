#include "engine/controllers/kube_scheduler/group_cycle.hpp"

#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/defects.hpp"
#include "engine/controllers/kube_scheduler/group_causes.hpp"
#include "engine/controllers/kube_scheduler/group_rules.hpp"
#include "engine/controllers/kube_scheduler/group_words.hpp"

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
    if (!group.object || (group.scheduled && group.scheduled->status)) return;
    if (condition.status)
        world.record(cluster::EventType::GroupScheduled, group.object->key,
                     group.domain.empty() ? "It has its quorum" : "It has its quorum, in " + group.domain.str());
    group.scheduled = std::move(condition);
}

void setErrorOnTree(World& world, GroupId id, const std::string& message) {
    setCondition(world, id, {false, kSchedulerError, message});
    for (const GroupId child : world.cluster[id].children) setErrorOnTree(world, child, message);
}

/// A pod whose own attempt met the error is told that.
void failWithError(World& world, GroupId root, const GroupTrial& trial, std::string_view lead = {},
                   bool marksGroups = true) {
    const auto why = cluster::share({.waitingOn = WaitingOn::Scheduler,
                                     .reason = kSchedulerError,
                                     .message = trial.error->message,
                                     .cause = trial.error->cause,
                                     .lead = lead});
    if (marksGroups) setErrorOnTree(world, root, why->message);
    const auto broken = std::ranges::find_if(
        trial.members, [](const Member& member) { return member.failure && member.failure->error; });
    for (const cluster::PodId pod : membersUnder(world.cluster, root))
        if (isQueued(world, world.cluster[pod]))
            explainPod(world, pod,
                       broken != trial.members.end() && broken->pod == pod ? explainFailure(*broken->failure, {})
                                                                           : why);
}

/// A group's claim keeps its devices with no pod running, until a cycle of that group fails.
void freeIdleClaims(World& world, const cluster::Group& group) {
    for (const cluster::ClaimId id : group.claims) {
        if (!id || !world.cluster[id].allocation || world.cluster[id].isUsed()) continue;
        noticeDefect(world, *group.object, api::Trait::KeepsIdleGroupClaim);
        world.announceHolders(*world.cluster[id].allocation);
        world.cluster.setAllocation(id, nullptr);
    }
}

/// Victims go even if the gang falls short.
bool preemptOneByOne(World& world, const GroupTrial& trial, bool mayEvict) {
    bool hasEvicted = false;
    for (const Member& member : trial.members) {
        if (!mayEvict && !member.preemption.victims.empty()) continue;
        preemptVictims(world, member.pod, member.preemption.victims, "pod");
        hasEvicted |= !member.preemption.victims.empty();
        const cluster::NodeId node = trial.succeeded ? member.node : cluster::NodeId();
        if (member.preemption.failure != kAwaitsVictims && node != world.cluster[member.pod].nominated)
            promiseNode(world, member.pod, node);
    }
    return hasEvicted;
}

void bind(World& world, const GroupTrial& trial) {
    for (const Member& member : trial.placed()) commitPod(world, member.pod);
    std::set<GroupId> failed;
    for (std::size_t i = trial.notes.size(); i-- > 0;) {
        const GroupTrial::Note& note = trial.notes[i];
        if (note.verdict || failed.contains(world.cluster[note.group].parent))
            failed.insert(note.group);
        else
            setCondition(world, note.group, {true, Name("Scheduled")});
    }
}

void explainMembers(World& world, const GroupTrial& trial, const GroupPreemption& preemption,
                    const cluster::Reason& cause) {
    const GroupWords words(world.cluster, trial, preemption);
    for (auto& [group, message] : words.conditions())
        setCondition(world, group, {false, kUnschedulable, std::move(message)});

    const bool someFit = trial.mostWithRoom() > std::ssize(trial.placed()) ||
                         (!trial.succeeded && trial.notes.back().fit > 0 &&
                          trial.notes.back().fit < quorumOf(world.cluster, world.cluster[trial.notes.back().group]));
    const bool noneFailed =
        std::ranges::none_of(trial.members, [](const Member& member) { return member.failure != nullptr; });
    const WaitingOn waitingOn = someFit || noneFailed ? WaitingOn::Gang : WaitingOn::Scheduler;
    std::map<std::tuple<const void*, GroupId, bool>, cluster::ConditionPtr> known;
    for (const Member& member : trial.members) {
        cluster::ConditionPtr& why =
            known[{member.failure.get(), world.cluster[member.pod].group, static_cast<bool>(member.node)}];
        if (!why)
            why = member.failure && member.failure->atBinding
                      ? member.failure->atBinding
                      : cluster::share({waitingOn, kUnschedulable, words.messageOf(member), cause});
        tellOfRefusal(world, member.pod, why);
        world.cluster.edit(member.pod).scores = nullptr;
    }
}

} // namespace

void GroupCycle::run(World& world, PodCycle& cycle, GroupId id, bool maySleep) {
    cluster::Cluster& cluster = world.cluster;
    if (auto error = findDisagreement(world, id))
        return failWithError(world, id, {.error = {{std::move(*error), cluster::InvalidSpec{}}}},
                             "Its gang's pods do not agree", cluster.release().does(api::Trait::QueuesGroupsWhole));
    TrialRules rules{.membersPreempt =
                         !cluster.release().preemptsForGroups() && cluster[id].object->policy.topologyKey.empty()};
    if (rules.membersPreempt && firstPodsFit(world, cycle, id)) rules.membersPreempt = false;
    rules.mostMembers = seenByFirstCycle(world, cycle, id).value_or(rules.mostMembers);

    const std::size_t cursor = cycle.cursor();
    std::optional<cluster::Transaction> transaction(std::in_place, cluster);
    const GroupTrial trial = tryGroup(world, cycle, id, *transaction, rules);
    const std::vector<Member> placed = trial.placed();
    const bool binds = !trial.error && !placed.empty() &&
                       std::ranges::none_of(placed, [](const Member& m) { return m.failure != nullptr; });
    if (binds) transaction->commit();
    transaction.reset();
    noteTrial(world, trial);
    if (binds) {
        m_overtakings.erase(id);
        return bind(world, trial);
    }

    cycle.setCursor(cursor);
    if (trial.error) return failWithError(world, id, trial);
    if (trial.members.empty()) return;
    if (std::ranges::none_of(trial.members, [](const Member& member) { return member.node || member.failure; }))
        noticeDefect(world, *cluster[id].object, api::Trait::FailsCycleWithNoMember);
    for (const GroupTrial::Note& note : trial.notes) freeIdleClaims(world, cluster[note.group]);
    const auto last = m_lastPreemptedAt.find(id);
    if (rules.membersPreempt &&
        preemptOneByOne(world, trial, last == m_lastPreemptedAt.end() || last->second < world.now))
        m_lastPreemptedAt[id] = world.now;
    const GroupPreemption preemption =
        cluster.release().preemptsForGroups() ? preemptForGroup(world, cycle, id, trial) : GroupPreemption();
    OvertakingMemo fresh;
    explainMembers(world, trial, preemption, causeOf(world, cycle, trial, maySleep ? fresh : m_overtakings[id]));
}

} // namespace stowage::controllers
