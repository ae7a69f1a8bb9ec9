#include "engine/controllers/kueue/lifecycle.hpp"

#include "engine/api/provisioning.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kueue/admission_checks.hpp"
#include "engine/controllers/kueue/flavors.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/members.hpp"
#include "engine/controllers/kueue/topology_placement.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::kueue {
namespace {

using cluster::EventType;
using Stage = Ticket::Stage;

const Name kClassAnnotation("autoscaling.x-k8s.io/provisioning-class-name"),
    kExecutionLimitLabel("kueue.x-k8s.io/max-exec-time-seconds");

void record(World& world, const Ticket& ticket, EventType type, std::string message) {
    world.record(type, world.cluster[ticket.holders.front()].object->key, std::move(message));
}

void showWithheld(World& world, cluster::WorkloadId id, const cluster::ExplanationPtr& why) {
    const cluster::ExplanationPtr former = std::exchange(world.cluster.edit(id).withheld, why);
    if (!former != !why || (why && former->waitingOn != why->waitingOn))
        world.announce(Change::Type::WorkloadStatus, id);
}

void awaitProvisioning(State& state, World& world, Ticket& ticket, const std::string& message, const char* brief) {
    static const Name kReason("UnsatisfiedAdmissionChecks");
    withhold(state, world, ticket,
             std::make_shared<cluster::Explanation>(
                 cluster::Explanation{cluster::WaitingOn::Provisioning, kReason, message, brief}));
}

void takeQuota(State& state, const World& world, Ticket& ticket, Assignment assignment) {
    ticket.stage = Stage::Reserved;
    ticket.assignment = std::move(assignment);
    ticket.reservation = ++state.reservations;
    state.book(ticket, 1, world.now);
}

void start(State& state, World& world, Ticket& ticket) {
    ticket.stage = Stage::Admitted;
    ticket.admittedAt = world.now;
    ticket.isReady = false;
    ticket.failedRequests = 0;
    if (ticket.counts.size() == 1 && ticket.assignment.sets[0].count < ticket.counts[0] &&
        ticket.sets->front().minCount)
        ticket.parallelism = ticket.assignment.sets[0].count;
    state.unplaced.erase(ticket.id);
    renewGrant(state, world, ticket);
    withhold(state, world, ticket, nullptr);
    for (const cluster::PodId pod : ticket.pods) releasePod(state, world, ticket, pod);
    if (const auto& podsReady = state.configuration.podsReady) {
        state.unready.insert(ticket.id);
        state.alarms.set(ticket.id, world.now + podsReady->timeout);
    }
    if (const auto limit = parseInteger(ticket.source->labels.valueOf(kExecutionLimitLabel).view());
        limit && *limit > 0)
        state.executionLimits.set(ticket.id, world.now + std::chrono::seconds(std::min<std::int64_t>(*limit, 1 << 30)) -
                                                 ticket.executed);
    state.toReview.insert(ticket.id);
}

void admit(State& state, World& world, Ticket& ticket) {
    record(world, ticket, EventType::WorkloadAdmitted, fmt::format("Admitted by ClusterQueue {}", ticket.clusterQueue));
    start(state, world, ticket);
    writeJob(world, ticket);
}

/// The second pass, for a ticket whose nodes had to be provisioned first.
bool placeLate(State& state, World& world, Ticket& ticket) {
    const auto hasTree = [&](const SetAssignment& set) {
        return set.topologyFlavor.empty() || state.topologies.contains(set.topologyFlavor);
    };
    if (!std::ranges::all_of(ticket.assignment.sets, hasTree)) {
        evict(state, world, ticket, {Name("Misconfigured"), "Its flavor no longer has a topology"});
        return false;
    }
    Assignment seated = ticket.assignment;
    if (const auto noRoom = findSeats(state, world.cluster, ticket, seated, true)) {
        state.unplaced.insert(ticket.id);
        awaitProvisioning(state, world, ticket, noRoom->cause, "It has quota, and waits for the nodes that it ordered");
        return false;
    }
    state.count(ticket, ticket.assignment, -1);
    ticket.assignment = std::move(seated);
    state.count(ticket, ticket.assignment, 1);
    return true;
}

void stopClocks(State& state, const World& world, Ticket& ticket) {
    if (ticket.stage == Stage::Admitted) ticket.executed += world.now - ticket.admittedAt;
    markReady(state, ticket);
    state.executionLimits.cancel(ticket.id);
}

cluster::ExplanationPtr explain(const Eviction& eviction) {
    if (eviction.deactivates)
        return waitingForQuota(Name("Deactivated"), "The workload is deactivated",
                               "Kueue has given up on it: " + eviction.message);
    return waitingForQuota(eviction.reason, eviction.message, "Kueue evicted it, and will queue it again");
}

void awaitPodsStopping(State& state, World& world, Ticket& ticket, const Eviction& eviction) {
    stopClocks(state, world, ticket);
    ticket.stage = Stage::Leaving;
    ticket.eviction = std::make_shared<const Eviction>(eviction);
    withhold(state, world, ticket, explain(eviction));
    Duration grace{0};
    for (const cluster::PodId pod : ticket.pods) grace = std::max(grace, world.cluster[pod].spec->gracePeriod);
    // Kueue gives up on a pod that is a whole grace period overdue, as one on a dead node comes to be.
    state.alarms.set(ticket.id, world.now + 2 * grace);
}

void giveUpQuota(State& state, World& world, Ticket& ticket) {
    if (!ticket.holdsQuota()) return;
    state.book(ticket, -1, world.now);
    if (ticket.queue) state.wakeCohort(*ticket.queue);
    state.unplaced.erase(ticket.id);
    if (std::ranges::any_of(ticket.assignment.sets, [](const SetAssignment& set) { return !set.seats.empty(); }))
        state.wakeForRoom();
    stopClocks(state, world, ticket);
    withdrawRequests(state, world, ticket);
    ticket.assignment = {};
    ticket.grant = nullptr;
    ticket.parallelism.reset();
    ticket.stage = Stage::Parked;
}

cluster::Grant::PodSet grantFor(const State& state, const PodSet& set, const SetAssignment& assigned) {
    cluster::Grant::PodSet granted{set.role.name, assigned.count, assigned.flavors};
    for (const Name name : assigned.flavors) {
        const auto flavor = state.flavors.find(name);
        if (flavor == state.flavors.end()) continue;
        granted.nodeSelector.setAll(flavor->second->nodeLabels);
        std::ranges::copy(flavor->second->tolerations, std::back_inserter(granted.tolerations));
    }
    for (const Seats& seats : assigned.seats) granted.domains.push_back({seats.selector, seats.count});
    return granted;
}

} // namespace

cluster::ExplanationPtr waitingForQuota(Name reason, std::string message, std::string brief) {
    return std::make_shared<cluster::Explanation>(
        cluster::Explanation{cluster::WaitingOn::Quota, reason, std::move(message), std::move(brief)});
}

void withhold(State& state, World& world, Ticket& ticket, const cluster::ExplanationPtr& why) {
    ticket.why = why;
    if (!ticket.isGated()) return showWithheld(world, ticket.holders.front(), why);
    for (const cluster::WorkloadId holder : ticket.holders) {
        std::set<TicketId>& waiting = state.waitingGroups[holder];
        if (why)
            waiting.insert(ticket.id);
        else
            waiting.erase(ticket.id);
        showWithheld(world, holder, waiting.empty() ? nullptr : state.tickets[*waiting.begin()].why);
    }
}

void writeJob(World& world, Ticket& ticket) {
    if (ticket.isGated()) return;
    ticket.written = withSuspension(ticket.source, ticket.stage != Stage::Admitted, ticket.parallelism);
    const cluster::WorkloadId job = ticket.holders.front();
    if (std::exchange(world.cluster.edit(job).object, ticket.written) != ticket.written)
        world.announce(Change::Type::WorkloadChanged, job);
}

void renewGrant(State& state, World& world, Ticket& ticket) {
    const auto grant = std::make_shared<cluster::Grant>(cluster::Grant{ticket.clusterQueue});
    for (std::size_t i = 0; i < ticket.assignment.sets.size(); ++i) {
        SetAssignment& assigned = ticket.assignment.sets[i];
        for (Seats& seats : assigned.seats) {
            if (!seats.selector.empty()) continue;
            const TopologyTree& tree = state.topologies.at(assigned.topologyFlavor);
            seats.selector = tree.selectorOf(*tree.findLeaf(seats.leaf));
        }
        grant->podSets.push_back(grantFor(state, (*ticket.sets)[i], assigned));
    }
    for (const FiledRequest& filed : ticket.requests)
        for (const std::size_t set : filed.sets)
            grant->podSets[set].annotations.setAll({{api::kConsumesRequestAnnotation, filed.objects.back().name},
                                                    {kClassAnnotation, filed.provisioningClass}});
    ticket.grant = grant;
    for (const cluster::WorkloadId holder : ticket.holders) world.cluster.edit(holder).grant = grant;
}

void reserve(State& state, World& world, Ticket& ticket, Assignment assignment) {
    takeQuota(state, world, ticket, std::move(assignment));
    state.chargeEntry(ticket, world.now);
    record(world, ticket, EventType::QuotaReserved,
           fmt::format("Quota reserved in ClusterQueue {}", ticket.clusterQueue));
    if (provisioningChecksFor(state, world.cluster, ticket, ticket.assignment).empty())
        return admit(state, world, ticket);
    renewGrant(state, world, ticket);
    fileRequests(state, world, ticket);
    advance(state, world, ticket);
}

void adopt(State& state, World& world, Ticket& ticket) {
    takeQuota(state, world, ticket, assumeFlavors(state, world.cluster, ticket));
    start(state, world, ticket);
    writeJob(world, ticket);
}

void advance(State& state, World& world, Ticket& ticket) {
    using Kind = CheckVerdict::Kind;
    const CheckVerdict verdict = readRequests(world.cluster, ticket);
    if (verdict.kind == Kind::Pending) {
        awaitProvisioning(state, world, ticket, verdict.message, "It has quota, and waits for capacity");
    } else if (verdict.kind != Kind::Ready) {
        ++ticket.failedRequests;
        evict(state, world, ticket,
              {Name("AdmissionCheck"), verdict.message, verdict.wait, true, verdict.kind == Kind::Rejected});
    } else if (placeLate(state, world, ticket)) {
        admit(state, world, ticket);
    }
}

bool hasRunningPod(const cluster::Cluster& cluster, const Ticket& ticket) {
    return std::ranges::any_of(ticket.pods,
                               [&](cluster::PodId pod) { return cluster[pod].phase == api::Phase::Running; });
}

void evict(State& state, World& world, Ticket& ticket, const Eviction& eviction) {
    if (ticket.stage == Stage::Leaving) return;
    const bool isPreempted = eviction.reason == "Preempted";
    record(world, ticket, EventType::WorkloadEvicted, eviction.message);
    for (const cluster::WorkloadId holder : ticket.holders) world.cluster.edit(holder).grant = nullptr;
    if (ticket.isGated() && ticket.stage == Stage::Admitted) {
        for (const cluster::PodId pod : ticket.pods)
            terminatePod(world, pod, {isPreempted ? EventType::PodPreempted : EventType::PodEvicted, eviction.message});
        // Nothing brings a single pod back.
        if (ticket.groupSize == 1) {
            if (ticket.rank.since == world.now) state.churnedAt[ticket.holders.front()] = world.now;
            return finish(state, world, ticket);
        }
        // A job does not count its terminating pods as active, but a group of pods does.
        if (hasRunningPod(world.cluster, ticket)) return awaitPodsStopping(state, world, ticket, eviction);
    } else if (isPreempted) {
        world.preemptions += static_cast<int>(
            std::ranges::count_if(ticket.pods, [&](cluster::PodId pod) { return world.cluster[pod].isReady(); }));
    }
    completeEviction(state, world, ticket, eviction);
}

void completeEviction(State& state, World& world, Ticket& ticket, const Eviction& eviction) {
    giveUpQuota(state, world, ticket);
    writeJob(world, ticket);
    withhold(state, world, ticket, explain(eviction));
    state.toReview.insert(ticket.id);
    if (eviction.deactivates) {
        ticket.stage = Stage::Deactivated;
        return;
    }
    if (eviction.resetsAge) ticket.rank.since = world.now;
    const bool isRepeated = std::exchange(ticket.evictedAt, world.now) == world.now;
    ticket.stage = Stage::BackingOff;
    state.alarms.set(ticket.id, world.now + std::max<Duration>(eviction.wait, isRepeated ? kChurnPause : Duration{0}));
}

void dequeue(State& state, Ticket& ticket) {
    state.parked.erase(ticket.id);
    if (ticket.stage != Stage::Queued) return;
    state.queues[*ticket.queue].line.remove(ticket);
    state.awake.insert(*ticket.queue);
    ticket.stage = Stage::Parked;
}

void finish(State& state, World& world, Ticket& ticket) {
    dequeue(state, ticket);
    giveUpQuota(state, world, ticket);
    state.alarms.cancel(ticket.id);
    withhold(state, world, ticket, nullptr);
    ticket.stage = Stage::Done;
    ticket.sets = nullptr;
}

void markReady(State& state, Ticket& ticket) {
    ticket.isReady = true;
    state.alarms.cancel(ticket.id);
    const auto& podsReady = state.configuration.podsReady;
    if (state.unready.erase(ticket.id) > 0 && state.unready.empty() && podsReady && podsReady->blocksAdmission)
        for (Branch queue = 0; queue < state.queues.size(); ++queue) state.wake(queue);
}

} // namespace stowage::controllers::kueue
