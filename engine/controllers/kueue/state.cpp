#include "engine/controllers/kueue/state.hpp"

#include "engine/api/names.hpp"

#include <cmath>

namespace stowage::controllers::kueue {
namespace {

namespace objects = api::kueue;

double sampleWeight(const objects::Configuration::UsageSharing& sharing) {
    if (sharing.halfLife <= Duration{0}) return 1;
    return 1 - std::pow(0.5, toSeconds(sharing.interval) / toSeconds(sharing.halfLife));
}

double weighted(const State& state, const Usage& usage) {
    const auto& weights = state.configuration.usageSharing->weights;
    double sum = 0;
    for (const auto& [slot, amount] : usage) {
        const Name resource = state.quotas.resourceOf(slot);
        const auto weight = std::ranges::find(weights, resource, &std::pair<Name, double>::first);
        sum += static_cast<double>(amount) / (resource == api::names::kCpu ? 1000 : 1) *
               (weight == weights.end() ? 1 : weight->second);
    }
    return sum;
}

std::optional<cluster::QueueInactive> faultOf(const cluster::Registry& registry, const objects::ClusterQueue& queue,
                                              bool isInCycle) {
    using enum cluster::QueueInactive::State;
    const auto lacking = [&queue](const char* kind, Name name) {
        return cluster::QueueInactive{LacksObject, queue.key.name, {}, {objects::kGroup, Name(kind), {}, name}};
    };
    if (isInCycle) return cluster::QueueInactive{InCycle, queue.key.name};
    for (const auto& group : queue.groups)
        for (const auto& quota : group.flavors) {
            const auto* flavor = registry.find<objects::ResourceFlavor>(quota.flavor);
            if (!flavor) return lacking("ResourceFlavor", quota.flavor);
            if (!flavor->topology.empty() && !registry.find<objects::Topology>(flavor->topology))
                return lacking("Topology", flavor->topology);
        }
    for (const auto& named : queue.checks) {
        const auto* check = registry.find<objects::AdmissionCheck>(named.name);
        if (!check) return lacking("AdmissionCheck", named.name);
        if (check->provisions && !registry.find<objects::ProvisioningRequestConfig>(check->config))
            return lacking("ProvisioningRequestConfig", check->config);
    }
    if (queue.stop == objects::StopPolicy::None) return std::nullopt;
    return cluster::QueueInactive{Stopped, queue.key.name};
}

bool hasOnlyTopology(const State& state, const objects::ClusterQueue& queue) {
    for (const auto& group : queue.groups)
        for (const auto& quota : group.flavors)
            if (const auto flavor = state.flavors.find(quota.flavor);
                flavor == state.flavors.end() || flavor->second->topology.empty())
                return false;
    return !queue.groups.empty();
}

/// Takes the samples that are due, so that the usage can change.
PastUsage& sampled(State& state, api::NamespacedName localQueue, Time now) {
    const double consumed = state.consumedBy(localQueue, now);
    PastUsage& past = state.pastUsage[localQueue];
    past.consumed = consumed;
    past.samples = now / state.configuration.usageSharing->interval;
    return past;
}

void enter(State& state, const Workload& wl, int sign, Time now) {
    if (wl.queue) {
        const Queue::Holder holder{wl.priority(), -wl.reservation, wl.id};
        if (sign > 0)
            state.queues[*wl.queue].holders.insert(holder);
        else
            state.queues[*wl.queue].holders.erase(holder);
    }
    if (!state.configuration.usageSharing) return;
    sampled(state, wl.localQueue, now).current += sign * weighted(state, wl.assignment.usage);
}

} // namespace

bool State::hasDomain(cluster::PodId pod) const {
    const auto member = members.find(pod);
    return member != members.end() && !member->second.assignedDomain.empty();
}

void State::occupy(const PodSet& set, const SetAssignment& assigned, int sign) {
    // Flavors may share nodes.
    for (auto& [flavor, tree] : topologies) tree.occupy(assigned.domains, *set.shape, sign);
}

void State::occupy(const Workload& wl, const Assignment& assignment, int sign) {
    for (std::size_t i = 0; i < assignment.sets.size(); ++i) occupy((*wl.sets)[i], assignment.sets[i], sign);
}

void State::count(const Workload& wl, const Assignment& assignment, int sign) {
    if (wl.queue) quotas.add(*wl.queue, assignment.usage, sign);
    occupy(wl, assignment, sign);
}

void State::book(const Workload& wl, int sign, Time now) {
    if (wl.queue) noteStatusChange(*wl.queue);
    count(wl, wl.assignment, sign);
    enter(*this, wl, sign, now);
}

void State::chargeEntry(const Workload& wl, Time now) {
    if (!configuration.usageSharing) return;
    sampled(*this, wl.localQueue, now).consumed +=
        sampleWeight(*configuration.usageSharing) * weighted(*this, wl.assignment.usage);
}

double State::consumedBy(api::NamespacedName localQueue, Time now) const {
    const auto found = pastUsage.find(localQueue);
    if (found == pastUsage.end()) return 0;
    const PastUsage& past = found->second;
    const std::int64_t missed = now / configuration.usageSharing->interval - past.samples;
    if (missed <= 0) return past.consumed;
    return std::lerp(past.current, past.consumed,
                     std::pow(1 - sampleWeight(*configuration.usageSharing), static_cast<double>(missed)));
}

std::optional<double> State::pastShareOf(const Workload& wl, const World& world) const {
    if (!configuration.usageSharing || !queues[*wl.queue].spec->ordersByUsage) return std::nullopt;
    const auto* queue = world.cluster.objects().find<objects::LocalQueue>(wl.localQueue.ns, wl.localQueue.name);
    return queue->weight > 0 ? consumedBy(wl.localQueue, world.now) / queue->weight
                             : std::numeric_limits<double>::infinity();
}

void State::wake(Branch queue) {
    queues[queue].line.wake();
    if (queues[queue].line.front()) awake.insert(queue);
}

void State::wakeCohort(Branch queue) {
    awake.insert(queue);
    for (const Branch other : queuesUnderRoot[queues[queue].root]) retries.insert(queues[other].spec->key.name);
}

void State::noteStatusChange(Branch queue) {
    if (const auto cohort = quotas[queue].parent; cohort && quotas[*cohort].parent)
        statusWrites.insert(queues[queue].spec->key.name);
}

bool State::passASecond() {
    if (retries.empty() && statusWrites.empty()) return false;
    for (const Name name : std::exchange(retries, {})) {
        retried.insert(name);
        if (queuesByName.contains(name)) wake(queuesByName.at(name));
    }
    for (const Name name : std::exchange(statusWrites, {}))
        if (queuesByName.contains(name)) wakeCohort(queuesByName.at(name));
    return true;
}

void State::wakeForRoom() {
    for (const Branch queue : std::exchange(awaitingRoom, {})) wakeCohort(queue);
    toReview.insert(unplaced.begin(), unplaced.end());
}

void State::readObjects(World& world) {
    const cluster::Registry& registry = world.cluster.objects();
    const auto configurations = registry.all<objects::Configuration>();
    configuration = configurations.empty() ? objects::Configuration() : *configurations.back();
    if (!registry.all<objects::PodsReadyDisabled>().empty()) configuration.podsReady.reset();
    claimCharges.clear();
    flavors.clear();
    for (const auto* flavor : registry.all<objects::ResourceFlavor>())
        flavors[flavor->key.name] = std::make_shared<const objects::ResourceFlavor>(*flavor);

    std::set<Name> lackedRoom;
    for (const Branch queue : awaitingRoom) lackedRoom.insert(queues[queue].spec->key.name);
    for (Workload& wl : workloads)
        if (wl.stage == Workload::Stage::Queued) wl.wasSetAside = queues[*wl.queue].line.isSetAside(wl.peers);
    const auto specs = registry.all<objects::ClusterQueue>();
    quotas.rebuild(specs, registry.all<objects::Cohort>());
    queues.clear();
    queuesByName.clear();
    queuesUnderRoot.clear();
    awake.clear();
    awaitingRoom.clear();
    for (const auto* spec : specs) {
        const Branch branch = queues.size();
        queues.push_back({std::make_shared<const objects::ClusterQueue>(*spec), quotas.rootOf(branch),
                          faultOf(registry, *spec, quotas[branch].inCycle), hasOnlyTopology(*this, *spec)});
        queuesByName[spec->key.name] = branch;
        if (lackedRoom.contains(spec->key.name)) awaitingRoom.insert(branch);
        queuesUnderRoot[queues.back().root].push_back(branch);
    }

    for (auto& [localQueue, past] : pastUsage) {
        if (configuration.usageSharing) sampled(*this, localQueue, world.now);
        past.current = 0;
    }
    for (Workload& wl : workloads) {
        const auto queue = queuesByName.find(wl.clusterQueue);
        wl.queue = queue == queuesByName.end() ? std::nullopt : std::optional(queue->second);
        if (wl.stage == Workload::Stage::Queued) wl.stage = Workload::Stage::Parked;
        if (wl.stage == Workload::Stage::Parked) toQueue.insert(wl.id);
        if (!wl.holdsQuota()) continue;
        if (wl.queue) quotas.add(*wl.queue, wl.assignment.usage, 1);
        enter(*this, wl, 1, world.now);
        toReview.insert(wl.id);
    }
}

void State::readNodes(const World& world) {
    const cluster::Cluster& cluster = world.cluster;
    if (!std::exchange(claimCharges, {}).empty()) toQueue.insert(parked.begin(), parked.end());
    topologies.clear();
    for (const auto* flavor : cluster.objects().all<objects::ResourceFlavor>())
        if (const auto* topology = cluster.objects().find<objects::Topology>(flavor->topology))
            topologies.try_emplace(flavor->key.name, cluster, *flavor, *topology,
                                   [this](cluster::PodId pod) { return hasDomain(pod); });
    if (topologies.empty()) return;
    for (const Queue& queue : queues)
        for (const Queue::Holder& holder : queue.holders) {
            const Workload& wl = workloads[std::get<WorkloadRef>(holder)];
            occupy(wl, wl.assignment, 1);
            toReview.insert(wl.id);
        }
}

} // namespace stowage::controllers::kueue
