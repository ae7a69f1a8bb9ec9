#include "engine/controllers/kueue/intake.hpp"

#include "engine/controllers/api_server/objects.hpp"
#include "engine/controllers/kueue/integrations.hpp"
#include "engine/controllers/kueue/lifecycle.hpp"
#include "engine/controllers/kueue/pod_sets.hpp"
#include "engine/controllers/kueue/scope.hpp"
#include "engine/core/text.hpp"

namespace stowage::controllers::kueue {
namespace {

using api::kueue::kQueueLabel;
using api::kueue::LocalQueue;
using Stage = Ticket::Stage;

const Name kPriorityLabel("kueue.x-k8s.io/priority-class"), kMisconfigured("Misconfigured"), kSuspended("Suspended"),
    kGatedBy("kueue.x-k8s.io/admission-gated-by");

bool hasPlacedPod(const cluster::Cluster& cluster, const std::vector<cluster::PodId>& pods) {
    return std::ranges::any_of(pods, [&](cluster::PodId pod) { return cluster[pod].isReady(); });
}

void openJob(State& state, World& world, const cluster::Workload& job) {
    const std::string kind = lowered(job.object->key.kind.view());
    Ticket& ticket = openTicket(state, world, job, job.object, Name(fmt::format("{}-{}", kind, job.object->key.name)));
    ticket.written = job.object;
    state.jobs[job.id] = ticket.id;
    if (const auto batch = api::as<api::Job>(job.object)) ticket.succeeded = batch->status.succeeded;
    ticket.cameRunning = hasPlacedPod(world.cluster, world.cluster.podsUnder(job.id));
    if (!ticket.cameRunning) return writeJob(world, ticket);
    ticket.written = world.cluster.edit(job.id).object = withSuspension(job.object, false, std::nullopt);
}

bool asksTheSame(const std::vector<PodSet>& a, const std::vector<PodSet>& b) {
    return std::ranges::equal(a, b, [](const PodSet& x, const PodSet& y) {
        return x.role.count == y.role.count && x.shape == y.shape && x.charge == y.charge && x.wish == y.wish;
    });
}

cluster::ExplanationPtr misconfigured(const std::string& message) {
    return waitingForQuota(kMisconfigured, message, "Kueue cannot queue it: " + message);
}

/// Sets its priority, or says why it has none.
cluster::ExplanationPtr findPriority(const cluster::Cluster& cluster, Ticket& ticket) {
    const auto named =
        std::ranges::find_if(*ticket.sets, [](const PodSet& set) { return !set.role.pod.spec->priorityClass.empty(); });
    ticket.rank.negatedPriority =
        -std::int64_t{(named == ticket.sets->end() ? ticket.sets->front() : *named).shape->priority};
    const Name* name = ticket.source->labels.find(kPriorityLabel);
    if (!name) return nullptr;
    const auto* priorityClass = cluster.objects().find<api::kueue::WorkloadPriorityClass>(*name);
    if (!priorityClass) return misconfigured(fmt::format("WorkloadPriorityClass \"{}\" not found", *name));
    ticket.rank.negatedPriority = -std::int64_t{priorityClass->value};
    return nullptr;
}

/// Sets its ClusterQueue, and says why it cannot wait there.
cluster::ExplanationPtr findQueue(const State& state, const cluster::Cluster& cluster, Ticket& ticket) {
    const auto [ns, name] = ticket.localQueue;
    ticket.queue.reset();
    if (!managesNamespace(state, cluster, ns)) return misconfigured("Namespace not opted in for Kueue management");
    const auto* local = cluster.objects().find<LocalQueue>(ns, name);
    if (name.empty())
        return waitingForQuota(kMisconfigured, "LocalQueue  doesn't exist",
                               "It names no queue, and Kueue is set to manage such workloads too");
    if (!local) return misconfigured(fmt::format("LocalQueue {} doesn't exist", name));
    ticket.clusterQueue = local->clusterQueue;
    const auto found = state.queuesByName.find(local->clusterQueue);
    if (found != state.queuesByName.end()) ticket.queue = found->second;
    if (local->stop != api::kueue::StopPolicy::None)
        return waitingForQuota(kSuspended, fmt::format("LocalQueue {} is inactive", name),
                               fmt::format("Its LocalQueue, {}, is stopped", name));
    if (!ticket.queue) return misconfigured(fmt::format("ClusterQueue {} doesn't exist", local->clusterQueue));
    const Queue& queue = state.queues[*ticket.queue];
    if (!queue.fault.empty())
        return waitingForQuota(queue.spec->stop == api::kueue::StopPolicy::None ? kMisconfigured : kSuspended,
                               fmt::format("ClusterQueue {} is inactive", local->clusterQueue),
                               fmt::format("The queue {} is inactive: {}", local->clusterQueue, queue.fault));
    if (!queue.spec->namespaces || !queue.spec->namespaces->matches(cluster.namespaceLabels(ns)))
        return misconfigured("workload namespace doesn't match ClusterQueue selector");
    return nullptr;
}

/// A JobSet leaves its Jobs as they were made, and they would then run on the quota of others.
void restartJobSet(World& world, Ticket& ticket) {
    world.notice(ticket.source->notice(
        Severity::Warning, "a cluster refuses a change to a JobSet's Jobs; here they are made anew, and queued again"));
    for (const cluster::WorkloadId job : std::vector(world.cluster[ticket.holders.front()].children))
        if (!world.cluster[job].deleted) deleteWorkload(world, job, "Its JobSet has changed");
    ticket.succeeded = 0;
}

void followEdit(State& state, World& world, Ticket& ticket, const api::ObjectPtr& edited) {
    const bool hasStaleJobs = changesChildJobs(std::exchange(ticket.source, edited), edited);
    if (ticket.holdsQuota() && (hasStaleJobs || !asksTheSame(*ticket.sets, measure(state, world, ticket).sets)))
        evict(state, world, ticket, {Name("OutOfSync"), "No matching Workload; its job has changed"});
    if (hasStaleJobs) restartJobSet(world, ticket);
    if (const Name* queue = edited->labels.find(kQueueLabel); queue && !ticket.holdsQuota())
        ticket.localQueue.name = *queue;
    if (ticket.holdsQuota()) {
        state.book(ticket, -1, world.now);
        findPriority(world.cluster, ticket);
        state.book(ticket, 1, world.now);
        if (ticket.queue) state.wakeCohort(*ticket.queue);
    }
    dequeue(state, ticket);
    state.toQueue.insert(ticket.id);
    if (ticket.cameRunning)
        ticket.written = edited;
    else
        writeJob(world, ticket);
}

void park(State& state, World& world, Ticket& ticket, const cluster::ExplanationPtr& why) {
    state.parked.insert(ticket.id);
    withhold(state, world, ticket, why);
}

} // namespace

Ticket& openTicket(State& state, const World& world, const cluster::Workload& holder, api::ObjectPtr source,
                   Name name) {
    Ticket ticket{.id = state.tickets.nextId(), .name = name, .source = std::move(source), .holders = {holder.id}};
    ticket.localQueue = {ticket.source->key.ns, queueNameOf(state, world.cluster, *ticket.source)};
    const std::int64_t storedAt = ticket.source->createdAt;
    ticket.rank = {0, world.now, storedAt != 0 ? storedAt : std::numeric_limits<std::int64_t>::max(),
                   world.cluster[holder.root].submission, ticket.id};
    state.toQueue.insert(ticket.id);
    return state.tickets[state.tickets.add(std::move(ticket))];
}

TicketId ticketAbove(const State& state, const cluster::Cluster& cluster, cluster::WorkloadId id) {
    for (; id; id = cluster[id].owner)
        if (const auto found = state.jobs.find(id); found != state.jobs.end()) return found->second;
    return {};
}

void noteWorkload(State& state, World& world, cluster::WorkloadId id) {
    const cluster::Workload& workload = world.cluster[id];
    if (const TicketId known = ticketAbove(state, world.cluster, id)) {
        Ticket& ticket = state.tickets[known];
        if (ticket.stage == Stage::Done) return;
        if (ticket.holders.front() == id && workload.object != ticket.written)
            followEdit(state, world, ticket, api::ObjectPtr(workload.object));
        if (ticket.stage == Stage::Parked) state.toQueue.insert(known);
        state.toReview.insert(known);
    } else if (!workload.deleted && !workload.outcome && managesJob(state, world.cluster, workload)) {
        openJob(state, world, workload);
    }
}

void enqueue(State& state, World& world, Ticket& ticket) {
    if (ticket.stage != Stage::Parked) return;
    state.parked.erase(ticket.id);
    if (ticket.cameRunning && ticket.groupSize > 0)
        ticket.groupSize = std::max(1, static_cast<int>(ticket.pods.size()));
    Measured measured = measure(state, world, ticket);
    if (measured.sets.empty())
        return park(state, world, ticket,
                    ticket.groupSize == 0
                        ? nullptr
                        : misconfigured(fmt::format("'{}' group has fewer runnable pods than expected", ticket.name)));
    ticket.sets = std::make_shared<const std::vector<PodSet>>(std::move(measured.sets));
    ticket.counts.clear();
    for (const PodSet& set : *ticket.sets) ticket.counts.push_back(neededOf(world.cluster, ticket, set.role));

    const cluster::ExplanationPtr noPriority = findPriority(world.cluster, ticket);
    const cluster::ExplanationPtr noQueue = findQueue(state, world.cluster, ticket);
    if (std::exchange(ticket.cameRunning, false)) return adopt(state, world, ticket);
    if (noQueue || noPriority) return park(state, world, ticket, noQueue ? noQueue : noPriority);
    if (const Name gates = ticket.source->annotations.valueOf(kGatedBy); !gates.empty())
        return park(state, world, ticket,
                    waitingForQuota(Name("AdmissionGated"), fmt::format("Admission is gated by: {}", gates),
                                    fmt::format("Kueue leaves it until {} lifts its gate", gates)));
    if (!measured.fault.empty()) return park(state, world, ticket, misconfigured(measured.fault));

    static const cluster::ExplanationPtr kUntried =
        waitingForQuota(Name("PendingEvaluation"), "Workload is pending evaluation in the scheduling queue",
                        "It waits behind others in its queue");
    ticket.stage = Stage::Queued;
    state.queues[*ticket.queue].line.add(ticket, signatureOf(ticket));
    state.awake.insert(*ticket.queue);
    withhold(state, world, ticket, kUntried);
}

} // namespace stowage::controllers::kueue
