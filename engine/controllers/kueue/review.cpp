#include "engine/controllers/kueue/review.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/lifecycle.hpp"
#include "engine/controllers/kueue/members.hpp"
#include "engine/controllers/kueue/seat_repair.hpp"

namespace stowage::controllers::kueue {
namespace {

using Stage = Ticket::Stage;

bool isOver(const cluster::Cluster& cluster, const Ticket& ticket) {
    const cluster::Workload& holder = cluster[ticket.holders.front()];
    if (!ticket.isGated()) return holder.deleted || holder.outcome;
    if (!ticket.isPlainGroup()) return ticket.pods.empty();
    if (ticket.succeeded >= ticket.groupSize) return true;
    // It keeps its quota, and what it has done, for the pods that may replace those that failed.
    return ticket.pods.empty() && (!ticket.isRetriable || (!ticket.holdsQuota() && ticket.succeeded == 0));
}

/// The kind of the stopped queue that takes its quota back, if one does. Hold spares only what is admitted.
const char* stoppedQueueOf(const State& state, const cluster::Cluster& cluster, const Ticket& ticket) {
    using api::kueue::StopPolicy;
    const auto evicts = [&](StopPolicy stop) {
        return stop == StopPolicy::HoldAndDrain || (stop == StopPolicy::Hold && ticket.stage == Stage::Reserved);
    };
    const auto* local = cluster.objects().find<api::kueue::LocalQueue>(ticket.localQueue.ns, ticket.localQueue.name);
    if (local && evicts(local->stop)) return "LocalQueue";
    return ticket.queue && evicts(state.queues[*ticket.queue].spec->stop) ? "ClusterQueue" : nullptr;
}

/// Gives back the quota of the pods that the job has no more work for.
void reclaim(State& state, const World& world, Ticket& ticket) {
    for (std::size_t i = 0; i < ticket.counts.size() && ticket.succeeded > 0; ++i) {
        const int needed =
            ticket.isPlainGroup() ? ticket.counts[i] : neededOf(world.cluster, ticket, (*ticket.sets)[i].role);
        SetAssignment& assigned = ticket.assignment.sets[i];
        if (needed >= assigned.count) continue;
        state.book(ticket, -1, world.now);
        assigned.count = ticket.counts[i] = needed;
        ticket.assignment.total();
        state.book(ticket, 1, world.now);
        if (ticket.queue) state.wakeCohort(*ticket.queue);
    }
}

/// False if it had to be evicted.
bool mendSeats(State& state, World& world, Ticket& ticket) {
    // A single pod that has been placed has no use for another seat.
    if (ticket.groupSize == 1 && hasRunningPod(world.cluster, ticket)) return true;
    const std::set<Name> lost = lostNodesOf(state, world.cluster, ticket);
    if (lost.empty()) return true;
    if (lost.size() > 1 || !replaceSeats(state, world.cluster, ticket, *lost.begin())) {
        const char* why = lost.size() > 1
                              ? "Workload eviction triggered due to multiple TAS assigned node failures, including"
                              : "Workload was evicted as there was no replacement for unhealthy node(s)";
        evict(state, world, ticket, {Name("NodeFailures"), fmt::format("{}: {}", why, fmt::join(lost, ", "))});
        return false;
    }
    renewGrant(state, world, ticket);
    for (const cluster::PodId pod : ticket.pods)
        if (lost.contains(state.members.at(pod).leaf) && world.cluster[pod].phase == api::Phase::Pending)
            terminatePod(world, pod, {cluster::EventType::PodEvicted, "The node that Kueue chose for it has failed"});
    return true;
}

void followReadiness(State& state, const World& world, Ticket& ticket) {
    const auto& policy = state.configuration.podsReady;
    if (!policy) return markReady(state, ticket);
    std::int64_t missing = 0;
    for (const PodSet& set : *ticket.sets) missing += set.role.count;
    // The roles of a group of plain pods leave out those that succeeded before it was queued.
    missing = ticket.isPlainGroup() ? ticket.groupSize : ticket.parallelism ? *ticket.parallelism : missing;
    for (const cluster::PodId pod : ticket.pods) missing -= world.cluster[pod].isReady() ? 1 : 0;
    if (missing <= ticket.succeeded) return markReady(state, ticket);
    if (!std::exchange(ticket.isReady, false)) return;
    state.unready.insert(ticket.id);
    if (policy->recoveryTimeout > Duration{0}) state.alarms.set(ticket.id, world.now + policy->recoveryTimeout);
}

} // namespace

void review(State& state, World& world, Ticket& ticket) {
    if (ticket.stage == Stage::Done) return;
    if (isOver(world.cluster, ticket)) return finish(state, world, ticket);
    if (ticket.stage == Stage::Leaving && !hasRunningPod(world.cluster, ticket))
        return completeEviction(state, world, ticket, *ticket.eviction);
    if (!ticket.holdsQuota() || ticket.stage == Stage::Leaving) return;
    if (const char* kind = stoppedQueueOf(state, world.cluster, ticket))
        return evict(state, world, ticket,
                     {Name(fmt::format("{}Stopped", kind)), fmt::format("The {} is stopped", kind)});
    if (ticket.stage == Stage::Reserved) return advance(state, world, ticket);
    reclaim(state, world, ticket);
    if (!mendSeats(state, world, ticket)) return;
    state.unplaced.erase(ticket.id);
    for (const cluster::PodId pod : ticket.pods) releasePod(state, world, ticket, pod);
    followReadiness(state, world, ticket);
}

void ringAlarm(State& state, World& world, Ticket& ticket) {
    if (ticket.stage == Stage::BackingOff) {
        ticket.stage = Stage::Parked;
        state.toQueue.insert(ticket.id);
    } else if (ticket.stage == Stage::Leaving) {
        completeEviction(state, world, ticket, *ticket.eviction);
    } else if (const auto& policy = state.configuration.podsReady) {
        const int requeue = ++ticket.requeues;
        evict(state, world, ticket,
              {Name("PodsReadyTimeout"),
               fmt::format("Exceeded the PodsReady timeout {}/{}", ticket.localQueue.ns, ticket.name),
               policy->requeues.before(requeue), !policy->keepsAge,
               requeue > policy->requeues.limit.value_or(requeue)});
    }
}

} // namespace stowage::controllers::kueue
