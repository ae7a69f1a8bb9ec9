#include "engine/controllers/kueue/lifecycle.hpp"

#include "engine/api/provisioning.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/admission_checks.hpp"
#include "engine/controllers/kueue/flavors.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/members.hpp"
#include "engine/controllers/kueue/records.hpp"
#include "engine/controllers/kueue/refusals.hpp"
#include "engine/controllers/kueue/topology_placement.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::kueue {
namespace {

using cluster::EventType;
using Stage = Workload::Stage;

const Name kClassAnnotation("autoscaling.x-k8s.io/provisioning-class-name"),
    kExecutionLimitLabel("kueue.x-k8s.io/max-exec-time-seconds");

void record(World& world, const Workload& wl, EventType type, std::string message) {
    world.record(type, world.cluster[wl.holders.front()].object->key, std::move(message));
}

void showWithheld(World& world, cluster::WorkloadId id, const cluster::ConditionPtr& why) {
    const cluster::ConditionPtr former = std::exchange(world.cluster.edit(id).withheld, why);
    if (!former != !why || (why && former->waitingOn != why->waitingOn))
        world.announce(Change::Type::WorkloadStatus, id);
}

void awaitProvisioning(State& state, World& world, Workload& wl, const std::string& message,
                       cluster::AwaitsCapacity::Stage stage) {
    static const Name kReason("UnsatisfiedAdmissionChecks");
    withhold(
        state, world, wl,
        cluster::share({cluster::WaitingOn::Provisioning, kReason, message, cluster::AwaitsCapacity{stage}, kTitle}));
}

void takeQuota(State& state, const World& world, Workload& wl, Assignment assignment, std::int64_t recorded = 0) {
    wl.stage = Stage::Reserved;
    wl.assignment = std::move(assignment);
    wl.reservation = recorded != 0 ? recorded : ++state.reservations;
    state.book(wl, 1, world.now);
}

void start(State& state, World& world, Workload& wl) {
    wl.stage = Stage::Admitted;
    wl.admittedAt = world.now;
    wl.isReady = false;
    wl.failedRequests = 0;
    if (wl.counts.size() == 1 && wl.assignment.sets[0].count < wl.counts[0] && wl.sets->front().minCount)
        wl.parallelism = wl.assignment.sets[0].count;
    state.unplaced.erase(wl.id);
    renewGrant(state, world, wl);
    withhold(state, world, wl, nullptr);
    for (const cluster::PodId pod : wl.pods) releasePod(state, world, wl, pod);
    if (const auto& podsReady = state.configuration.podsReady) {
        state.unready.insert(wl.id);
        state.alarms.set(wl.id, world.now + podsReady->timeout);
    }
    if (const auto limit = parseInteger(wl.source->labels.valueOf(kExecutionLimitLabel).view()); limit && *limit > 0)
        state.executionLimits.set(wl.id, world.now + std::chrono::seconds(std::min<std::int64_t>(*limit, 1 << 30)) -
                                             wl.executed);
    state.toReview.insert(wl.id);
}

void admit(State& state, World& world, Workload& wl) {
    record(world, wl, EventType::WorkloadAdmitted, fmt::format("Admitted by ClusterQueue {}", wl.clusterQueue));
    start(state, world, wl);
    writeJob(world, wl);
}

/// The second pass, for a Workload whose nodes had to be provisioned first.
bool placeLate(State& state, World& world, Workload& wl) {
    const auto hasTree = [&](const SetAssignment& set) {
        return set.topologyFlavor.empty() || state.topologies.contains(set.topologyFlavor);
    };
    if (!std::ranges::all_of(wl.assignment.sets, hasTree)) {
        evict(state, world, wl, {Name("Misconfigured"), "Its flavor no longer has a topology"});
        return false;
    }
    Assignment assigned = wl.assignment;
    if (const auto noRoom = assignDomains(state, world.cluster, wl, assigned, true)) {
        state.unplaced.insert(wl.id);
        awaitProvisioning(state, world, wl, noRoom->cause, cluster::AwaitsCapacity::Stage::Ordered);
        return false;
    }
    state.count(wl, wl.assignment, -1);
    wl.assignment = std::move(assigned);
    state.count(wl, wl.assignment, 1);
    return true;
}

void stopClocks(State& state, const World& world, Workload& wl) {
    if (wl.stage == Stage::Admitted) wl.executed += world.now - wl.admittedAt;
    markReady(state, wl);
    state.executionLimits.cancel(wl.id);
}

cluster::ConditionPtr explain(const Eviction& eviction) {
    const cluster::Evicted cause{eviction.ground, eviction.deactivates, eviction.message};
    const std::string_view kLead = "The workload is deactivated";
    return eviction.deactivates
               ? waitingForQuota(Name("Deactivated"),
                                 eviction.message.starts_with(kLead) ? eviction.message : std::string(kLead), cause)
               : waitingForQuota(eviction.reason, eviction.message, cause);
}

void awaitPodsStopping(State& state, World& world, Workload& wl, const Eviction& eviction) {
    stopClocks(state, world, wl);
    wl.stage = Stage::Leaving;
    wl.eviction = std::make_shared<const Eviction>(eviction);
    withhold(state, world, wl, explain(eviction));
    Duration grace{0};
    for (const cluster::PodId pod : wl.pods) grace = std::max(grace, world.cluster[pod].spec->gracePeriod);
    // Kueue gives up on a pod that is a whole grace period overdue, as one on a dead node comes to be.
    state.alarms.set(wl.id, world.now + 2 * grace);
}

void giveUpQuota(State& state, World& world, Workload& wl) {
    if (!wl.holdsQuota()) return;
    state.book(wl, -1, world.now);
    // Kueue finds the cohort through the LocalQueue, and has forgotten one that is stopped.
    const auto* local = world.cluster.objects().find<api::kueue::LocalQueue>(wl.localQueue.ns, wl.localQueue.name);
    if (local && local->stop != api::kueue::StopPolicy::None)
        world.notice(local->notice(
            Severity::Warning,
            "while it is stopped, Kueue does not offer the quota that its jobs free to the work that already waits"));
    else if (wl.queue)
        state.wakeCohort(*wl.queue);
    state.unplaced.erase(wl.id);
    if (std::ranges::any_of(wl.assignment.sets, [](const SetAssignment& set) { return !set.domains.empty(); }))
        state.wakeForRoom();
    stopClocks(state, world, wl);
    withdrawRequests(state, world, wl);
    wl.assignment = {};
    wl.grant = nullptr;
    wl.parallelism.reset();
    wl.stage = Stage::Parked;
}

cluster::Grant::PodSet grantFor(const State& state, const PodSet& set, const SetAssignment& assigned) {
    cluster::Grant::PodSet granted{set.role.name, assigned.count, assigned.flavors};
    for (const Name name : assigned.flavors) {
        const auto flavor = state.flavors.find(name);
        if (flavor == state.flavors.end()) continue;
        granted.nodeSelector.setAll(flavor->second->nodeLabels);
        std::ranges::copy(flavor->second->tolerations, std::back_inserter(granted.tolerations));
    }
    for (const DomainAssignment& domains : assigned.domains)
        granted.domains.push_back({domains.selector, domains.count});
    return granted;
}

} // namespace

cluster::ConditionPtr waitingForQuota(Name reason, std::string message, cluster::Reason cause) {
    return cluster::share({cluster::WaitingOn::Quota, reason, std::move(message), std::move(cause), kTitle});
}

cluster::ConditionPtr withMessage(const cluster::ConditionPtr& why, const std::string& message) {
    if (why->message == message) return why;
    cluster::Condition told = *why;
    told.message = message;
    return cluster::share(std::move(told));
}

void withhold(State& state, World& world, Workload& wl, const cluster::ConditionPtr& why) {
    wl.why = why;
    if (!wl.isGated()) return showWithheld(world, wl.holders.front(), why);
    for (const cluster::WorkloadId holder : wl.holders) {
        std::set<WorkloadRef>& waiting = state.waitingGroups[holder];
        if (why)
            waiting.insert(wl.id);
        else
            waiting.erase(wl.id);
        showWithheld(world, holder, waiting.empty() ? nullptr : state.workloads[*waiting.begin()].why);
        if (waiting.empty()) state.waitingGroups.erase(holder);
    }
}

void writeJob(World& world, Workload& wl) {
    if (wl.isGated()) return;
    wl.written = withSuspension(wl.source, wl.stage != Stage::Admitted, wl.parallelism);
    const cluster::WorkloadId job = wl.holders.front();
    if (std::exchange(world.cluster.edit(job).object, wl.written) != wl.written)
        world.announce(Change::Type::WorkloadChanged, job);
}

void renewGrant(State& state, World& world, Workload& wl) {
    const auto grant = std::make_shared<cluster::Grant>(cluster::Grant{wl.clusterQueue});
    for (std::size_t i = 0; i < wl.assignment.sets.size(); ++i) {
        SetAssignment& assigned = wl.assignment.sets[i];
        for (DomainAssignment& domains : assigned.domains) {
            if (!domains.selector.empty()) continue;
            const TopologyTree& tree = state.topologies.at(assigned.topologyFlavor);
            domains.selector = tree.selectorOf(*tree.findLeaf(domains.leaf));
        }
        grant->podSets.push_back(grantFor(state, (*wl.sets)[i], assigned));
    }
    for (const FiledRequest& filed : wl.requests)
        for (const std::size_t set : filed.sets)
            grant->podSets[set].annotations.setAll({{api::kConsumesRequestAnnotation, filed.objects.back().name},
                                                    {kClassAnnotation, filed.provisioningClass}});
    wl.grant = grant;
    for (const cluster::WorkloadId holder : wl.holders) world.cluster.edit(holder).grant = grant;
}

void reserve(State& state, World& world, Workload& wl, Assignment assignment) {
    takeQuota(state, world, wl, std::move(assignment));
    state.chargeEntry(wl, world.now);
    record(world, wl, EventType::QuotaReserved, fmt::format("Quota reserved in ClusterQueue {}", wl.clusterQueue));
    if (provisioningChecksFor(state, world.cluster, wl, wl.assignment).empty()) return admit(state, world, wl);
    renewGrant(state, world, wl);
    fileRequests(state, world, wl);
    advance(state, world, wl);
}

void adopt(State& state, World& world, Workload& wl) {
    const bool holdsAsRecorded = wl.record && !wl.record->clusterQueue.empty();
    if (const auto queue =
            holdsAsRecorded ? state.queuesByName.find(wl.record->clusterQueue) : state.queuesByName.end();
        queue != state.queuesByName.end())
        std::tie(wl.clusterQueue, wl.queue) = *queue;
    Assignment assignment = assumeAssignment(state, world.cluster, wl);
    if (holdsAsRecorded && !wl.record->isAdmitted && wl.queue && !hasRunningPod(world.cluster, wl))
        return reserve(state, world, wl, std::move(assignment));
    takeQuota(state, world, wl, std::move(assignment),
              holdsAsRecorded ? wl.record->reservedAt - (std::int64_t{1} << 40) : 0);
    if (holdsAsRecorded) state.statusWrites.erase(wl.clusterQueue);
    seatPods(state, world.cluster, wl);
    start(state, world, wl);
    writeJob(world, wl);
}

void advance(State& state, World& world, Workload& wl) {
    using Kind = CheckVerdict::Kind;
    const CheckVerdict verdict = readRequests(world.cluster, wl);
    if (verdict.kind == Kind::Pending) {
        awaitProvisioning(state, world, wl, verdict.message,
                          verdict.foundNoCapacity ? cluster::AwaitsCapacity::Stage::NotFound
                                                  : cluster::AwaitsCapacity::Stage::Requested);
    } else if (verdict.kind != Kind::Ready) {
        ++wl.failedRequests;
        evict(state, world, wl,
              {Name("AdmissionCheck"), verdict.message, verdict.wait, true, verdict.kind == Kind::Rejected});
    } else if (placeLate(state, world, wl)) {
        admit(state, world, wl);
    }
}

bool hasRunningPod(const cluster::Cluster& cluster, const Workload& wl) {
    return std::ranges::any_of(wl.pods, [&](cluster::PodId pod) { return cluster[pod].phase == api::Phase::Running; });
}

void evict(State& state, World& world, Workload& wl, const Eviction& eviction) {
    if (wl.stage == Stage::Leaving) return;
    const bool isPreempted = eviction.ground == cluster::Evicted::Ground::Preemption;
    record(world, wl, EventType::WorkloadEvicted, eviction.message);
    for (const cluster::WorkloadId holder : wl.holders) world.cluster.edit(holder).grant = nullptr;
    if (wl.isGated() && wl.stage == Stage::Admitted) {
        for (const cluster::PodId pod : wl.pods)
            terminatePod(world, pod, {isPreempted ? EventType::PodPreempted : EventType::PodEvicted, eviction.message});
        // Nothing brings a single pod back.
        if (wl.groupSize == 1) {
            if (wl.rank.since == world.now) state.churnedAt[wl.holders.front()] = world.now;
            return finish(state, world, wl);
        }
        // A job does not count its terminating pods as active, but a group of pods does.
        if (hasRunningPod(world.cluster, wl)) return awaitPodsStopping(state, world, wl, eviction);
    } else if (isPreempted) {
        world.preemptions += static_cast<int>(
            std::ranges::count_if(wl.pods, [&](cluster::PodId pod) { return world.cluster[pod].isReady(); }));
    }
    completeEviction(state, world, wl, eviction);
}

void completeEviction(State& state, World& world, Workload& wl, const Eviction& eviction) {
    giveUpQuota(state, world, wl);
    writeJob(world, wl);
    withhold(state, world, wl, explain(eviction));
    state.toReview.insert(wl.id);
    if (eviction.deactivates) {
        wl.stage = Stage::Deactivated;
        return;
    }
    if (eviction.resetsAge) wl.rank.since = world.now;
    const bool isRepeated = std::exchange(wl.evictedAt, world.now) == world.now;
    wl.stage = Stage::BackingOff;
    state.alarms.set(wl.id, world.now + std::max<Duration>(eviction.wait, isRepeated ? kChurnPause : Duration{0}));
}

void dequeue(State& state, World& world, Workload& wl) {
    state.parked.erase(wl.id);
    if (wl.stage != Stage::Queued) return;
    WaitingLine& line = state.queues[*wl.queue].line;
    tellWhatIsOwed(state, world, line.peersOf(wl));
    line.remove(wl);
    state.awake.insert(*wl.queue);
    wl.stage = Stage::Parked;
}

void finish(State& state, World& world, Workload& wl) {
    if (wl.stage == Stage::Queued) {
        state.wakeCohort(*wl.queue);
        state.noteStatusChange(*wl.queue);
    }
    dequeue(state, world, wl);
    giveUpQuota(state, world, wl);
    state.alarms.cancel(wl.id);
    withhold(state, world, wl, nullptr);
    wl.stage = Stage::Done;
    wl.sets = nullptr;
}

void markReady(State& state, Workload& wl) {
    wl.isReady = true;
    state.alarms.cancel(wl.id);
    const auto& podsReady = state.configuration.podsReady;
    if (state.unready.erase(wl.id) > 0 && state.unready.empty() && podsReady && podsReady->blocksAdmission)
        for (Branch queue = 0; queue < state.queues.size(); ++queue) state.wake(queue);
}

} // namespace stowage::controllers::kueue
