#include "engine/controllers/kai/books.hpp"

#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/admission.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kai/grouper.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

/// -1 if the group has no such leaf.
int partOf(const cluster::Cluster& cluster, const Job& job, const cluster::Pod& pod) {
    static const Name kLabel("kai.scheduler/subgroup-name");
    if (!job.spec) return -1;
    const Tree& tree = job.tree();
    Name name = job.isDeclared ? pod.labels.valueOf(kLabel) : Name();
    if (name.empty() && tree.size() > 1 && pod.owner) name = groupingOf(cluster, pod).subGroup;
    const auto leaf =
        std::ranges::find(tree, name.empty() ? api::kai::kDefaultSubGroup : name, &api::kai::SubGroup::name);
    return leaf != tree.end() && leaf->isLeaf() ? static_cast<int>(leaf - tree.begin()) : -1;
}

Seat seatOf(const cluster::Cluster& cluster, const cluster::Pod& pod, const Ask& ask) {
    if (pod.node) return seatOnNode(cluster, pod, ask);
    // Its node is not in the input.
    if (pod.phase != api::Phase::Pending) return {.status = Status::Running, .charge = ask.chargeOn(0)};
    return {.status = pod.spec->schedulingGates.empty() && hasAllItsClaims(pod) ? Status::Pending : Status::Gated};
}

void noticeOfClaims(World& world, const cluster::Pod& pod) {
    for (const cluster::ClaimId claim : pod.claims)
        for (const api::DeviceRequest& request :
             claim ? world.cluster[claim].spec->requests : std::span<const api::DeviceRequest>())
            if (request.prioritized || request.options[0].adminAccess || !request.options[0].capacity.empty())
                world.noticeAbout(
                    pod, Severity::Warning,
                    "KAI's search for devices has no alternatives, shares or admin access; here its claim "
                    "is met as kube-scheduler would meet it");
}

int priorityOfGroup(const cluster::Cluster& cluster, const api::kai::PodGroup& group) {
    constexpr int kOfNoClass = 50;
    if (const auto named = group.priorityClass.empty() ? std::nullopt : priorityBesideKai(cluster, group.priorityClass))
        return named->value;
    for (const api::PriorityClass* each : cluster.objects().all<api::PriorityClass>())
        if (each->globalDefault) return each->value;
    return kOfNoClass;
}

} // namespace

void unload(State& state, Job& job) {
    if (job.queue >= 0) {
        Shard& shard = state.shards[job.shard];
        shard.unfile(job);
        shard.queues.allocate(job.queue, job.allocated, job.isPreemptible, -1);
        shard.queues.request(job.queue, job.requested, -1);
    }
    job.queue = -1;
    job.parts = {};
    job.active.clear();
    job.strays.clear();
    job.pending = {};
    job.allocated = job.running = job.requested = {};
}

void load(State& state, World& world, Job& job) {
    constexpr int kLeastFixedPriority = 100;
    job.shard = state.shardOf(job.spec ? api::kai::nodePoolOf(job.spec->labels) : Name());
    if (job.spec) {
        const Shard& shard = state.shards[job.shard];
        job.queue = shard.settings ? shard.queues.find(job.spec->queue) : -1;
        job.rank.priority = priorityOfGroup(world.cluster, *job.spec);
        job.isPreemptible = job.spec->preemptible.value_or(job.rank.priority < kLeastFixedPriority);
        job.parts.resize(job.tree().size());
        job.active.resize(job.tree().size());
    }
    for (const cluster::PodId pod : world.cluster[job.group].members) readPod(state, world, job, world.cluster[pod]);
}

void readPod(State& state, World& world, Job& job, const cluster::Pod& pod) {
    job.hasSucceededPod |= pod.phase == api::Phase::Succeeded;
    const int at = partOf(world.cluster, job, pod);
    if (at < 0) return setMember(job.strays, pod.id, !pod.ended());

    Shard& shard = state.shards[job.shard];
    Part& part = job.parts[at];
    const Task::Order order = orderOf(pod);
    auto task = std::ranges::lower_bound(part.tasks, order, {}, &Task::order);
    const bool isKnown = task != part.tasks.end() && task->pod() == pod.id;
    if (!isKnown && pod.ended()) return;
    part.noneWaitsBefore = std::min(part.noneWaitsBefore, static_cast<std::size_t>(task - part.tasks.begin()));
    if (!isKnown) {
        task = part.tasks.insert(task, {order, at, nullptr, {.status = Status::Gated}});
        job.tally(*task, 1);
    }
    // As a gated one it counts nowhere, so what it asks for can change.
    shard.reseat(job, *task, {.status = Status::Gated});
    if (pod.ended()) {
        job.tally(*task, -1);
        part.tasks.erase(task);
        return;
    }
    if (!task->ask || !pod.node) {
        task->ask = state.asks.of(world.cluster, pod);
        noticeOfClaims(world, pod);
    }
    state.hasEntangledPods |= task->ask->isEntangled;
    shard.reseat(job, *task, seatOf(world.cluster, pod, *task->ask));
    if (pod.node && !job.startedAt) job.startedAt = world.now;
}

void settle(State& state, Job& job) {
    Shard& shard = state.shards[job.shard];
    Quantities requested = job.allocated;
    for (const auto& [ask, pods] : job.pending) requested.add(ask->estimateOn(shard.room.leastCard()), pods);
    if (requested != job.requested) shard.queues.request(job.queue, requested.plus(job.requested, -1), 1);
    job.requested = requested;
    shard.file(job);

    const bool waits = !job.strays.empty() || !job.pending.empty() || job.count(Status::Gated) > 0;
    if (waits)
        state.waiting.insert(job.id);
    else
        state.waiting.erase(job.id);
    state.withPods.set(job.id,
                       waits || std::ranges::any_of(job.parts, [](const Part& part) { return part.used() > 0; }));
}

} // namespace stowage::controllers::kai
