#include "engine/controllers/kueue/review.hpp"

#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/lifecycle.hpp"
#include "engine/controllers/kueue/members.hpp"
#include "engine/controllers/kueue/node_replacement.hpp"

namespace stowage::controllers::kueue {
namespace {

using Stage = Workload::Stage;

bool isOver(const cluster::Cluster& cluster, const Workload& wl) {
    const cluster::Workload& holder = cluster[wl.holders.front()];
    if (!wl.isGated()) return holder.deleted || holder.outcome;
    if (!wl.isPlainGroup()) return wl.pods.empty();
    if (wl.succeeded >= wl.groupSize) return true;
    // It keeps its quota, and what it has done, for the pods that may replace those that failed.
    return wl.pods.empty() && (!wl.isRetriable || (!wl.holdsQuota() && wl.succeeded == 0));
}

/// The kind of the stopped queue that takes its quota back, if one does. Hold spares only what is admitted.
const char* stoppedQueueOf(const State& state, const cluster::Cluster& cluster, const Workload& wl) {
    using api::kueue::StopPolicy;
    const auto evicts = [&](StopPolicy stop) {
        return stop == StopPolicy::HoldAndDrain || (stop == StopPolicy::Hold && wl.stage == Stage::Reserved);
    };
    const auto* local = cluster.objects().find<api::kueue::LocalQueue>(wl.localQueue.ns, wl.localQueue.name);
    if (local && evicts(local->stop)) return "LocalQueue";
    return wl.queue && evicts(state.queues[*wl.queue].spec->stop) ? "ClusterQueue" : nullptr;
}

/// Gives back the quota of the pods that the job has no more work for.
void reclaim(State& state, const World& world, Workload& wl) {
    for (std::size_t i = 0; i < wl.counts.size() && wl.succeeded > 0; ++i) {
        const int needed = wl.isPlainGroup() ? wl.counts[i] : neededOf(world.cluster, wl, (*wl.sets)[i].role);
        SetAssignment& assigned = wl.assignment.sets[i];
        if (needed >= std::max(assigned.count, wl.counts[i])) continue;
        state.book(wl, -1, world.now);
        wl.counts[i] = needed;
        assigned.count = std::min(assigned.count, needed);
        wl.assignment.total();
        state.book(wl, 1, world.now);
        if (wl.queue) state.wakeCohort(*wl.queue);
    }
}

/// False if it had to be evicted.
bool replaceFailedNodes(State& state, World& world, Workload& wl) {
    // A single pod that has been placed has no use for another domain.
    if (wl.groupSize == 1 && hasRunningPod(world.cluster, wl)) return true;
    const std::set<Name> lost = lostNodesOf(state, world.cluster, wl);
    if (lost.empty()) return true;
    if (lost.size() > 1 || !replaceDomains(state, world.cluster, wl, *lost.begin())) {
        const char* why = lost.size() > 1
                              ? "Workload eviction triggered due to multiple TAS assigned node failures, including"
                              : "Workload was evicted as there was no replacement for unhealthy node(s)";
        evict(state, world, wl, {Name("NodeFailures"), fmt::format("{}: {}", why, fmt::join(lost, ", "))});
        return false;
    }
    renewGrant(state, world, wl);
    for (const cluster::PodId pod : wl.pods)
        if (lost.contains(state.members.at(pod).assignedDomain) && world.cluster[pod].phase == api::Phase::Pending)
            terminatePod(world, pod, {cluster::EventType::PodEvicted, "The node that Kueue chose for it has failed"});
    return true;
}

void followReadiness(State& state, const World& world, Workload& wl) {
    const auto& policy = state.configuration.podsReady;
    if (!policy) return markReady(state, wl);
    std::int64_t missing = 0;
    for (const PodSet& set : *wl.sets) missing += set.role.count;
    // The roles of a group of plain pods leave out those that succeeded before it was queued.
    missing = wl.isPlainGroup() ? wl.groupSize : wl.parallelism ? *wl.parallelism : missing;
    for (const cluster::PodId pod : wl.pods) missing -= world.cluster[pod].isReady() ? 1 : 0;
    if (missing <= wl.succeeded) return markReady(state, wl);
    if (!std::exchange(wl.isReady, false)) return;
    state.unready.insert(wl.id);
    if (policy->recoveryTimeout > Duration{0}) state.alarms.set(wl.id, world.now + policy->recoveryTimeout);
}

} // namespace

void review(State& state, World& world, Workload& wl) {
    if (wl.stage == Stage::Done) return;
    if (isOver(world.cluster, wl)) return finish(state, world, wl);
    if (wl.stage == Stage::Leaving && !hasRunningPod(world.cluster, wl))
        return completeEviction(state, world, wl, *wl.eviction);
    if (!wl.holdsQuota() || wl.stage == Stage::Leaving) return;
    if (const char* kind = stoppedQueueOf(state, world.cluster, wl))
        return evict(state, world, wl, {Name(fmt::format("{}Stopped", kind)), fmt::format("The {} is stopped", kind)});
    if (wl.stage == Stage::Reserved) return advance(state, world, wl);
    reclaim(state, world, wl);
    if (!replaceFailedNodes(state, world, wl)) return;
    state.unplaced.erase(wl.id);
    for (const cluster::PodId pod : wl.pods) releasePod(state, world, wl, pod);
    followReadiness(state, world, wl);
}

void ringAlarm(State& state, World& world, Workload& wl) {
    if (wl.stage == Stage::BackingOff) {
        wl.stage = Stage::Parked;
        state.toQueue.insert(wl.id);
    } else if (wl.stage == Stage::Leaving) {
        completeEviction(state, world, wl, *wl.eviction);
    } else if (const auto& policy = state.configuration.podsReady) {
        const int requeue = ++wl.requeues;
        const bool isLast = requeue > policy->requeues.limit.value_or(requeue);
        evict(state, world, wl,
              {Name("PodsReadyTimeout"),
               isLast ? "The workload is deactivated due to exceeding the maximum number of re-queuing retries"
                      : fmt::format("Exceeded the PodsReady timeout {}/{}", wl.localQueue.ns, wl.name),
               policy->requeues.before(requeue), !policy->keepsAge, isLast});
    }
}

} // namespace stowage::controllers::kueue
