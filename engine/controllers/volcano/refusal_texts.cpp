#include "engine/controllers/volcano/refusal_texts.hpp"

#include <cmath>

#include <fmt/ranges.h>

namespace stowage::controllers::volcano {
namespace {

using cluster::WaitingOn;

const Name kClusterFull("ClusterFull"), kQueueFull("QueueFull"), kQueueNotReady("QueueNotReady");

cluster::ExplanationPtr explanation(WaitingOn waitingOn, Name reason, std::string message, std::string brief) {
    return std::make_shared<cluster::Explanation>(
        cluster::Explanation{waitingOn, reason, std::move(message), std::move(brief)});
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

cluster::ExplanationPtr explainShortage(const State& state, const Job& job, const Veto& veto) {
    const bool isOfCluster = veto.cause == Veto::Cause::Overcommitted, isCapped = meetsCapability(state, job);
    std::vector<std::string> lacking;
    std::string brief;
    for (int i = 0; i < job.minResources.size(); ++i) {
        const auto [needed, allowed] = neededAndAllowed(state, job, veto, i);
        if (i == kPods || job.minResources[i] <= 0 || needed <= allowed) continue;
        lacking.push_back(fmt::format("{} {}", isOfCluster ? "overused" : "insufficient", state.dimensions.nameOf(i)));
        const std::string wanted = state.dimensions.describe(i, job.minResources[i]),
                          left = state.dimensions.describe(i, allowed - needed + job.minResources[i]);
        brief = isOfCluster ? fmt::format("Needs {} to be admitted; the cluster has {} left to promise", wanted, left)
                            : fmt::format("Needs {} to be admitted; the queue {} has {} left of {}", wanted,
                                          state.queues[veto.queue].name, left,
                                          isCapped ? "its capability" : "what the cluster can give it");
    }
    return explanation(
        WaitingOn::Quota, isCapped ? kQueueFull : kClusterFull,
        fmt::format("{}: {}", isOfCluster ? "resource in cluster is overused" : "queue resource quota insufficient",
                    fmt::join(lacking, ", ")),
        std::move(brief));
}

} // namespace

std::string describeVeto(const State& state, const Veto& veto, const Resources& request) {
    const Queue& queue = state.queues[veto.queue];
    switch (veto.cause) {
    case Veto::Cause::Closed: return fmt::format("Its queue {} is {}", queue.name, queue.object->closedAs);
    case Veto::Cause::BrokenTree:
        return "The capacity plugin has stopped: a job is in a queue that has children, or a queue's parent is missing";
    case Veto::Cause::OverDeviceQuota:
        return fmt::format("Its claims would take the queue {} past its capability of devices", queue.name);
    case Veto::Cause::HasItsShare:
        return fmt::format("Its namespace already holds its fair share of the queue {}", queue.name);
    default: break;
    }
    // Of the resources that it asks for, the one that the queue is fullest of.
    const Resources& ceiling = ceilingOf(state, queue);
    int tightest = kCpu;
    const auto fullness = [&](int i) { return request[i] > 0 ? (queue.allocated[i] + request[i]) / ceiling[i] : 0; };
    for (int i = 0; i < request.size(); ++i)
        if (i != kPods && fullness(i) >= fullness(tightest)) tightest = i;
    const bool isCapped = state.policy.isHierarchical() ? std::isfinite(queue.capability[tightest])
                                                        : ceiling[tightest] >= queue.capability[tightest];
    return fmt::format("The queue {} may hold {}, which is {}, and that leaves no room for it", queue.name,
                       state.dimensions.describe(tightest, ceiling[tightest]),
                       isCapped ? "what its capability allows" : "its share of the cluster");
}

cluster::ExplanationPtr explainNotAdmitted(const State& state, const World& world, const Job& job) {
    if (!job.spec) {
        const Name name = world.cluster[job.group].name;
        return explanation(WaitingOn::Gang, Name("PodGroupNotFound"),
                           fmt::format("podgroups.scheduling.volcano.sh \"{}\" not found", name),
                           fmt::format("Its PodGroup {} does not exist", name));
    }
    const Queue& queue = state.queues[job.queue];
    if (!queue.object)
        return explanation(WaitingOn::Invalid, kQueueNotReady,
                           fmt::format("unable to find queue: \"{}\" not found", job.spec->queue),
                           fmt::format("Its queue {} does not exist", job.spec->queue));
    if (!queue.isVisible())
        return explanation(WaitingOn::Quota, kQueueNotReady, queue.notReady,
                           fmt::format("Its NamespaceQueue {} is not Ready", queue.name));

    const std::optional<Veto> veto =
        job.isPending() ? vetoOfEnqueue(state, world.cluster, world.now, job) : std::nullopt;
    if (!veto) return nullptr;
    if (veto->cause == Veto::Cause::Overcommitted || veto->cause == Veto::Cause::OverQuota)
        return explainShortage(state, job, *veto);
    const std::string brief = describeVeto(state, *veto, job.minResources);
    return explanation(WaitingOn::Quota, veto->cause >= Veto::Cause::Closed ? kQueueNotReady : kQueueFull,
                       veto->cause == Veto::Cause::OverDeviceQuota
                           ? "queue resource quota insufficient: insufficient dra-resource-exceeded"
                           : brief,
                       brief);
}

} // namespace stowage::controllers::volcano
