#include "engine/controllers/volcano/votes.hpp"

#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/quotas.hpp"

namespace stowage::controllers::volcano {
namespace {

using Vote = Policy::Vote;

/// Only the resources that are asked for count, and the number of pods never does.
template <typename Exceeds>
bool anyAsked(const Resources& request, Exceeds exceeds) {
    for (int i = request.size() - 1; i >= 0; --i)
        if (i != kPods && request[i] > 0 && exceeds(i)) return true;
    return false;
}

bool exceeds(const State& state, const Job& job, const Veto& veto) {
    return anyAsked(job.minResources, [&](int dimension) {
        const auto [needed, allowed] = neededAndAllowed(state, job, veto, dimension);
        return needed > allowed;
    });
}

bool exceedsDevices(const State& state, const cluster::Cluster& cluster, const Queue& queue,
                    std::span<const Task> tasks) {
    std::map<Name, double> more;
    std::set<cluster::ClaimId> counted;
    for (const Task& task : tasks)
        for (const cluster::ClaimId claim : cluster[task.pod].claims)
            if (claim && !queue.claimUsers.contains(claim) && counted.insert(claim).second)
                for (const auto& [key, amount] : devicesOf(cluster[claim])) more[key] += amount;
    const api::ResourceList& capability = queue.object->capability;
    return std::ranges::any_of(more, [&](const auto& entry) {
        const std::string_view key = entry.first.view(), ofClass = key.substr(key.rfind("deviceclass/"));
        const auto held = queue.devices.find(entry.first);
        const double after = entry.second + (held == queue.devices.end() ? 0 : held->second);
        const double most = capability.amountOf(entry.first).approximate();
        if (key == ofClass) return most > 0 && after > most;
        // A queue that limits a class at all has none of a capacity that it does not name.
        return state.policy->limitsDeviceCapacity && after > most &&
               std::ranges::any_of(capability,
                                   [&](const auto& limit) { return limit.first.view().ends_with(ofClass); });
    });
}

std::optional<Veto> vetoOfStanding(const State& state, int queue) {
    if (state.queues.isBroken()) return Veto{Veto::Cause::BrokenTree, queue};
    return state.queues[queue].isOpen() ? std::nullopt : std::optional(Veto{Veto::Cause::Closed, queue});
}

std::optional<Veto> vetoOfQueue(const State& state, const cluster::Cluster& cluster, const Job& job) {
    if (const auto veto = vetoOfStanding(state, job.queue)) return veto;
    for (const int queue : state.queues[job.queue].lineage) {
        if (const Veto veto{Veto::Cause::OverQuota, queue}; exceeds(state, job, veto)) return veto;
        if (state.queues.limitsDevices() &&
            exceedsDevices(state, cluster, state.queues[queue],
                           std::span(job.tasks).first(std::min<std::size_t>(job.tasks.size(), job.minMember()))))
            return Veto{Veto::Cause::OverDeviceQuota, queue};
    }
    return std::nullopt;
}

bool hasItsShare(const State& state, const Job& job) {
    const Tenant& tenant = state.fairShare[job.tenant];
    if (!state.policy->fairShare.gatesEnqueue || tenant.dimension < 0 || job.account.requested[tenant.dimension] <= 0)
        return false;
    const Quantity capability =
        state.queues[job.queue].object->capability.amountOf(state.dimensions.nameOf(tenant.dimension));
    return state.fairShare.holdsItsShare(tenant, capability.sign() > 0
                                                     ? capability.approximate() * Dimensions::scaleOf(tenant.dimension)
                                                     : state.room.total()[tenant.dimension]);
}

/// In one resource at least.
bool staysWithinDeserved(const Queue& queue, const Resources& request) {
    return anyAsked(request, [&](int i) { return queue.allocated[i] + request[i] - queue.deserved[i] < kLeastAmount; });
}

std::pair<double, double> sidesOf(const State& state, const Lane::Shortfall& shortfall) {
    const auto [index, i, amount] = shortfall;
    if (index < 0)
        return {state.overcommitted[i] + amount,
                state.room.total()[i] * state.policy->overcommitFactor - state.room.used()[i]};
    const Queue& queue = state.queues[index];
    return {amount + queue.allocated[i] + queue.reserved[i] - queue.elastic[i], queue.limit[i]};
}

Lane::Shortfall shortfallOf(const Job& job, const Veto& veto, int dimension) {
    return {veto.cause == Veto::Cause::Overcommitted ? -1 : veto.queue, dimension, job.minResources[dimension]};
}

} // namespace

std::pair<double, double> neededAndAllowed(const State& state, const Job& job, const Veto& veto, int dimension) {
    return sidesOf(state, shortfallOf(job, veto, dimension));
}

bool stillHolds(const State& state, const Lane::Shortfall& shortfall) {
    if (shortfall.dimension < 0) return false;
    const auto [needed, allowed] = sidesOf(state, shortfall);
    return needed > allowed;
}

bool mayEnqueue(const State& state, const World& world, Lane& lane) {
    if (stillHolds(state, lane.shortfall)) return false;
    const Job& job = state.jobs[lane.first];
    const std::optional<Veto> veto = vetoOfEnqueue(state, world, job);
    lane.shortfall = {};
    // An SLA that runs out can end the vote before it gets to the plugin that refused.
    if (veto && veto->isShortage() && job.overdueAt == kNever)
        anyAsked(job.minResources,
                 [&](int i) { return stillHolds(state, lane.shortfall = shortfallOf(job, *veto, i)); });
    return !veto;
}

std::optional<Veto> vetoOfEnqueue(const State& state, const World& world, const Job& job) {
    if (!job.spec->minResources) return std::nullopt;
    std::optional<Veto> veto;
    state.policy.poll(Hook::JobEnqueued, [&](Plugin plugin) {
        if (plugin == Plugin::Sla) return world.now >= job.overdueAt ? Vote::Permit : Vote::Abstain;
        if (plugin == Plugin::FairShare) {
            if (hasItsShare(state, job)) veto = Veto{Veto::Cause::HasItsShare, job.queue};
            return veto ? Vote::Reject : Vote::Abstain;
        }
        if (plugin == Plugin::ResourceQuota) {
            if (denialOfQuota(state, world, job)) veto = Veto{Veto::Cause::OverResourceQuota, job.queue};
        } else if (plugin != Plugin::Overcommit) {
            veto = vetoOfQueue(state, world.cluster, job);
        } else if (const Veto full{Veto::Cause::Overcommitted, job.queue}; exceeds(state, job, full)) {
            veto = full;
        }
        return veto ? Vote::Reject : Vote::Permit;
    });
    return veto;
}

std::optional<Denial> denialOfQuota(const State& state, const World& world, const Job& job) {
    api::ResourceList wanted = *job.spec->minResources;
    if (const auto others = state.enqueuedOfNamespace.find(job.spec->key.ns); others != state.enqueuedOfNamespace.end())
        for (const auto& [resource, amount] : others->second)
            if (wanted.find(resource)) wanted[resource] += amount;
    for (const api::ResourceQuota* quota : world.cluster.objects().all<api::ResourceQuota>(job.spec->key.ns))
        if (auto denial = checkQuotaRoom(world, *quota, wanted)) return denial;
    return std::nullopt;
}

const Resources& ceilingOf(const State& state, const Queue& queue) {
    return state.policy.has(Plugin::Proportion) ? queue.deserved : queue.limit;
}

std::optional<Veto> vetoOfRequest(State& state, int own, const Resources& request, int times) {
    if (!state.policy.asks(Hook::Allocatable)) return std::nullopt;
    if (const auto veto = vetoOfStanding(state, own)) return veto;
    state.settleShares();
    for (const int index : state.queues[own].lineage) {
        const Queue& queue = state.queues[index];
        const Resources& ceiling = ceilingOf(state, queue);
        if (anyAsked(request, [&](int i) { return queue.allocated[i] + times * request[i] > ceiling[i]; }))
            return Veto{Veto::Cause::OverQuota, index};
    }
    return std::nullopt;
}

std::optional<Veto> vetoOfTask(State& state, const cluster::Cluster& cluster, const Job& job, const Task& task) {
    if (state.queues.limitsDevices() && state.policy.asks(Hook::Allocatable))
        for (const int queue : state.queues[job.queue].lineage)
            if (exceedsDevices(state, cluster, state.queues[queue], {&task, 1}))
                return Veto{Veto::Cause::OverDeviceQuota, queue};
    return vetoOfRequest(state, job.queue, state.requestOf(task), 1);
}

bool isOverused(State& state, int queue) {
    if (!state.policy.asks(Hook::Overused)) return false;
    state.settleShares();
    return state.queues[queue].deserved.isAtMost(state.queues[queue].allocated);
}

bool mayReclaim(State& state, int own, const Resources& request) {
    if (!state.policy.asks(Hook::Preemptive)) return true;
    state.settleShares();
    const Queue& queue = state.queues[own];
    const Resources& ceiling = ceilingOf(state, queue);
    if (vetoOfStanding(state, own) ||
        anyAsked(request, [&](int i) { return queue.allocated[i] + request[i] > ceiling[i]; }))
        return false;
    if (state.policy.has(Plugin::Proportion) || staysWithinDeserved(queue, request)) return true;
    for (int level = 1; level <= state.policy->ancestorReclaimLevel && level + 1 < std::ssize(queue.lineage); ++level)
        if (staysWithinDeserved(state.queues[queue.lineage[level]], request)) return true;
    return false;
}

bool isValid(const State& state, const Job& job) {
    return !state.policy.has(Plugin::Gang) || job.hasEnoughPods();
}

bool isReady(const State& state, const Job& job) {
    return !state.policy.asks(Hook::JobReady) || job.isWhole(false);
}

bool isReady(const State& state, const Job& job, const SubJob& subJob) {
    if (job.spec->subGroups.empty()) return isReady(state, job);
    return !state.policy.asks(Hook::SubJobReady) || subJob.tally.ready(false) >= subJob.least;
}

bool isPipelined(const State& state, Time now, const Job& job) {
    return state.policy.poll(Hook::JobPipelined, [&](Plugin plugin) {
        if (plugin == Plugin::Sla) return now >= job.overdueAt ? Vote::Permit : Vote::Abstain;
        return job.isWhole(true) ? Vote::Permit : Vote::Reject;
    });
}

bool isPipelined(const State& state, Time now, const Job& job, const SubJob& subJob) {
    if (job.spec->subGroups.empty()) return isPipelined(state, now, job);
    return !state.policy.asks(Hook::SubJobPipelined) || subJob.tally.ready(true) >= subJob.least;
}

bool isStarving(const State& state, const Job& job) {
    const int served = job.tally.occupied() + job.tally[Status::Pipelined];
    return state.policy.asks(Hook::JobStarving) && state.policy.poll(Hook::JobStarving, [&](Plugin plugin) {
        return served < (plugin == Plugin::Gang ? job.minMember() : job.tally.total()) ? Vote::Permit : Vote::Reject;
    });
}

} // namespace stowage::controllers::volcano
