#include "engine/controllers/kueue/pod_groups.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/intake.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/lifecycle.hpp"
#include "engine/controllers/kueue/members.hpp"
#include "engine/controllers/kueue/pod_sets.hpp"
#include "engine/controllers/kueue/scope.hpp"

namespace stowage::controllers::kueue {
namespace {

using Stage = Ticket::Stage;

const Name kOutOfSync("OutOfSync"), kRetriable("kueue.x-k8s.io/retriable-in-group");

/// Once a group of plain pods has quota, each role is full by itself. A pod that is terminating still counts.
bool isExcess(const State& state, const cluster::Cluster& cluster, const Ticket& group, const cluster::Pod& pod) {
    if (!group.isPlainGroup() || pod.node) return false;
    const auto isOther = [&](cluster::PodId id) { return id != pod.id && cluster[id].phase != api::Phase::Failed; };
    if (!group.holdsQuota()) {
        const int wanted = group.groupSize - group.succeeded;
        return std::ssize(group.pods) >= wanted && std::ranges::count_if(group.pods, isOther) >= wanted;
    }
    const std::optional<std::size_t> set = setOf(state, group, pod);
    return set && std::ranges::count_if(group.pods, [&](cluster::PodId id) {
                      return isOther(id) && setOf(state, group, cluster[id]) == set;
                  }) >= group.counts[*set];
}

bool deleteIfExcess(const State& state, World& world, const Ticket& group, const cluster::Pod& pod) {
    if (!isExcess(state, world.cluster, group, pod)) return false;
    terminatePod(world, pod.id, {cluster::EventType::PodDeleted, "Excess pod deleted"});
    return true;
}

void queueAgain(State& state, Ticket& ticket) {
    dequeue(state, ticket);
    state.toQueue.insert(ticket.id);
}

TicketId joinPodGroup(State& state, World& world, const cluster::Pod& pod) {
    const api::ObjectPtr source = sourceOf(state, world.cluster, pod);
    if (!source) return {};
    const PodGrouping grouping = groupingOf(world.cluster, pod);
    TicketId& id = state.podGroups[{pod.ns, grouping.name}];
    if (!id || grouping.size == 1 || state.tickets[id].groupSize == 1 || state.tickets[id].stage == Stage::Done)
        id = openTicket(state, world, world.cluster[pod.root], source, grouping.name).id;
    Ticket& ticket = state.tickets[id];
    if (!ticket.holdsQuota()) ticket.groupSize = grouping.size;
    if (deleteIfExcess(state, world, ticket, pod)) return {};
    ticket.isRetriable = ticket.isRetriable && pod.annotations.valueOf(kRetriable) != "false";
    ticket.cameRunning = ticket.cameRunning || (ticket.stage == Stage::Parked && pod.isReady());
    if (std::ranges::count(ticket.holders, pod.root) == 0) {
        ticket.holders.push_back(pod.root);
        if (ticket.why) withhold(state, world, ticket, cluster::ExplanationPtr(ticket.why));
    }
    queueAgain(state, ticket);
    if (const auto churn = state.churnedAt.find(pod.root);
        churn != state.churnedAt.end() && churn->second == world.now && ticket.groupSize == 1) {
        ticket.stage = Stage::BackingOff;
        state.alarms.set(id, world.now + kChurnPause);
    }
    return id;
}

bool needsTheSame(const std::vector<PodSet>& a, const std::vector<PodSet>& b) {
    return std::ranges::equal(
        a, b, [](const PodSet& x, const PodSet& y) { return x.role.count == y.role.count && x.charge == y.charge; });
}

} // namespace

void notePodCreated(State& state, World& world, cluster::PodId id) {
    const cluster::Pod& pod = world.cluster[id];
    if (pod.ended()) return;
    const TicketId ticket = isUnderJob(state, world.cluster, pod.owner) ? ticketAbove(state, world.cluster, pod.owner)
                                                                        : joinPodGroup(state, world, pod);
    if (ticket && state.tickets[ticket].stage != Stage::Done) addMember(state, world, state.tickets[ticket], id);
}

void followGatedPod(State& state, World& world, Ticket& ticket, cluster::PodId id) {
    const cluster::Pod& pod = world.cluster[id];
    if (ticket.groupSize == 0 || pod.terminating) return addMember(state, world, ticket, id);
    if (ticket.stage == Stage::Reserved && ticket.groupSize == 1 && !setOf(state, ticket, pod))
        evict(state, world, ticket, {kOutOfSync, "No matching Workload; its pod has changed"});
    if (ticket.holdsQuota() && deleteIfExcess(state, world, ticket, pod)) return;
    addMember(state, world, ticket, id);
    if (ticket.holdsQuota()) return;
    if (const Name* queue = pod.labels.find(api::kueue::kQueueLabel); queue && world.cluster[pod.root].isBarePod())
        ticket.localQueue.name = *queue;
    queueAgain(state, ticket);
}

void followServing(State& state, World& world, const cluster::Workload& workload) {
    if (workload.deleted || !isServing(workload.object)) return;
    std::set<TicketId> groups;
    for (const cluster::PodId pod : world.cluster.podsUnder(workload.id))
        if (const auto member = state.members.find(pod); member != state.members.end())
            groups.insert(member->second.ticket);
    for (const TicketId id : groups) {
        Ticket& group = state.tickets[id];
        if (group.groupSize > 0 || !group.sets) continue;
        if (isServing(group.source)) group.source = workload.object;
        if (group.stage == Stage::Parked) state.toQueue.insert(id);
        const std::vector<PodSet> wanted = measure(state, world, group).sets;
        if (needsTheSame(*group.sets, wanted) || wanted.front().role.count == 0) continue;
        world.notice(workload.object->notice(
            Severity::Warning,
            "Kueue refuses a change to the size or the requests of a group of pods; here the group is queued again"));
        const std::string why = "No matching Workload; its pods have changed";
        if (group.holdsQuota()) evict(state, world, group, {kOutOfSync, why});
        for (const cluster::PodId pod : group.pods) terminatePod(world, pod, {cluster::EventType::PodDeleted, why});
        queueAgain(state, group);
    }
}

} // namespace stowage::controllers::kueue
