#include "engine/controllers/volcano/refusals.hpp"

#include <cmath>

#include <fmt/ranges.h>

namespace stowage::controllers::volcano {
namespace {

using cluster::QuotaShort;
using cluster::WaitingOn;

const Name kClusterFull("ClusterFull"), kQueueFull("QueueFull"), kQueueNotReady("QueueNotReady");

cluster::ConditionPtr queueCondition(WaitingOn waitingOn, Name reason, std::string message, cluster::Reason cause) {
    return cluster::share({waitingOn, reason, std::move(message), std::move(cause), kTitle});
}

Quantity quantityOf(const State& state, int dimension, double amount) {
    constexpr double kMost = 1e18;
    const double units = std::clamp(amount / Dimensions::fromAmount(dimension, 1), -kMost, kMost);
    if (api::isExtendedResource(state.dimensions.nameOf(dimension)))
        return Quantity::fromNanos(static_cast<__int128_t>(std::round(units * 1e9)), Quantity::Format::Decimal);
    const auto whole = static_cast<std::int64_t>(units);
    return dimension == kCpu ? Quantity::fromMillis(whole) : Quantity::fromUnits(whole);
}

QuotaShort shortageIn(const Queue& queue, QuotaShort::Limit limit) {
    return {limit, queue.object->key, queue.name};
}

/// Whether more nodes would be of no use, since a capability stands in the way.
bool meetsCapability(const State& state, const Job& job) {
    if (!state.policy.has(Plugin::Proportion) && !state.policy.has(Plugin::Capacity)) return false;
    for (const int index : state.queues[job.queue].lineage)
        for (int i = 0; i < job.minResources.size(); ++i) {
            const auto [needed, allowed] = neededAndAllowed(state, job, {Veto::Cause::OverQuota, index}, i);
            const double capability = state.queues[index].capability[i];
            if (i != kPods && job.minResources[i] > 0 && std::isfinite(capability) &&
                needed > (state.policy.isHierarchical() && state.room.total()[i] > 0 ? allowed : capability))
                return true;
        }
    return false;
}

cluster::ConditionPtr explainShortage(const State& state, const Job& job, const Veto& veto) {
    const bool isOfCluster = veto.cause == Veto::Cause::Overcommitted, isCapped = meetsCapability(state, job);
    std::vector<std::string> lacking;
    using enum QuotaShort::Limit;
    QuotaShort cause = shortageIn(state.queues[veto.queue], isOfCluster ? Cluster : isCapped ? Capability : Share);
    for (int i = 0; i < job.minResources.size(); ++i) {
        const auto [needed, allowed] = neededAndAllowed(state, job, veto, i);
        if (i == kPods || job.minResources[i] <= 0 || needed <= allowed) continue;
        lacking.push_back(fmt::format("{} {}", isOfCluster ? "overused" : "insufficient", state.dimensions.nameOf(i)));
        cause.lacks.push_back({.resource = state.dimensions.nameOf(i),
                               .wanted = quantityOf(state, i, job.minResources[i]),
                               .left = quantityOf(state, i, allowed - needed + job.minResources[i]),
                               .limit = quantityOf(state, i, allowed)});
    }
    return queueCondition(
        WaitingOn::Quota, isCapped ? kQueueFull : kClusterFull,
        fmt::format("{}: {}", isOfCluster ? "resource in cluster is overused" : "queue resource quota insufficient",
                    fmt::join(lacking, ", ")),
        std::move(cause));
}

} // namespace

cluster::Reason causeOfVeto(const State& state, const Veto& veto, const Resources& request) {
    using Inactive = cluster::QueueInactive;
    const Queue& queue = state.queues[veto.queue];
    switch (veto.cause) {
    case Veto::Cause::Closed: return Inactive{Inactive::State::Closed, queue.name, Name(queue.object->closedAs)};
    case Veto::Cause::BrokenTree: return Inactive{Inactive::State::BrokenTree};
    case Veto::Cause::OverDeviceQuota: return shortageIn(queue, QuotaShort::Limit::Devices);
    case Veto::Cause::HasItsShare: return shortageIn(queue, QuotaShort::Limit::FairShare);
    case Veto::Cause::Overcommitted:
    case Veto::Cause::OverResourceQuota:
    case Veto::Cause::OverQuota: break;
    }
    // Of the resources that it asks for, the one that the queue is fullest of.
    const Resources& ceiling = ceilingOf(state, queue);
    int tightest = kCpu;
    const auto fullness = [&](int i) { return request[i] > 0 ? (queue.allocated[i] + request[i]) / ceiling[i] : 0; };
    for (int i = 0; i < request.size(); ++i)
        if (i != kPods && fullness(i) >= fullness(tightest)) tightest = i;
    const bool isCapped = state.policy.isHierarchical() ? std::isfinite(queue.capability[tightest])
                                                        : ceiling[tightest] >= queue.capability[tightest];
    QuotaShort cause = shortageIn(queue, isCapped ? QuotaShort::Limit::Capability : QuotaShort::Limit::Share);
    cause.isOfAdmission = false;
    cause.lacks.push_back({.resource = state.dimensions.nameOf(tightest),
                           .wanted = quantityOf(state, tightest, request[tightest]),
                           .left = quantityOf(state, tightest, ceiling[tightest] - queue.allocated[tightest]),
                           .limit = quantityOf(state, tightest, ceiling[tightest])});
    return cause;
}

cluster::ConditionPtr explainNotAdmitted(const State& state, const World& world, const Job& job) {
    if (!job.spec) {
        if (job.refusal) return job.refusal;
        const Name name = world.cluster[job.group].name;
        return queueCondition(
            WaitingOn::Gang, Name("PodGroupNotFound"),
            fmt::format("podgroups.scheduling.volcano.sh \"{}\" not found", name),
            cluster::MissingObject{api::keyOf(kApiGroup, "PodGroup", world.cluster[job.group].ns, name)});
    }
    const Queue& queue = state.queues[job.queue];
    if (!queue.object)
        return queueCondition(
            WaitingOn::Invalid, kQueueNotReady, fmt::format("unable to find queue: \"{}\" not found", job.spec->queue),
            cluster::MissingObject{api::keyOf(kApiGroup, "Queue", {}, job.spec->queue), {}, queue.refusal});
    if (!queue.isVisible())
        return queueCondition(WaitingOn::Quota, kQueueNotReady, queue.notReady,
                              cluster::QueueInactive{cluster::QueueInactive::State::NotReady, queue.name});

    const std::optional<Veto> veto = job.isPending() ? vetoOfEnqueue(state, world, job) : std::nullopt;
    if (!veto) return nullptr;
    if (veto->isShortage()) return explainShortage(state, job, *veto);
    if (veto->cause == Veto::Cause::OverResourceQuota) {
        // Upstream goes on with a dump of Go's structs.
        Denial denial = *denialOfQuota(state, world, job);
        return queueCondition(WaitingOn::Quota, kQueueFull,
                              "resource quota insufficient" + denial.message.substr(denial.message.find(',')),
                              std::move(denial.cause));
    }
    // Upstream writes no message for the others.
    const cluster::Reason cause = causeOfVeto(state, *veto, job.minResources);
    return queueCondition(WaitingOn::Quota, std::holds_alternative<QuotaShort>(cause) ? kQueueFull : kQueueNotReady,
                          veto->cause == Veto::Cause::OverDeviceQuota
                              ? "queue resource quota insufficient: insufficient dra-resource-exceeded"
                              : cluster::Condition{.cause = cause}.plainly(),
                          cause);
}

} // namespace stowage::controllers::volcano
