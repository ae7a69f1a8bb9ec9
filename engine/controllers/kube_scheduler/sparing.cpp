#include "engine/controllers/kube_scheduler/sparing.hpp"

#include "engine/cluster/gpu_use.hpp"
#include "engine/cluster/group_tree.hpp"
#include "engine/controllers/api_server/pods.hpp"
#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

namespace stowage::controllers {

std::optional<NoPreemption> whySchedulerSpares(const World& world, const Contest& contest) {
    using enum NoPreemption::Ground;
    const cluster::Cluster& cluster = world.cluster;
    const cluster::Pod& pod = cluster[contest.pod];
    if (pod.nominated || contest.why.waitingOn == cluster::WaitingOn::Quota) return std::nullopt;
    const bool needsGpus = wantsGpus(cluster, pod);
    const cluster::Pod* least = nullptr;
    for (const cluster::NodeId node : contest.nodes)
        for (const cluster::PodId id : cluster[node].pods)
            if (const cluster::Pod& other = cluster[id];
                other.root != pod.root && !belongsToNode(cluster, other) &&
                (!needsGpus || gpusOf(cluster, other) > 0) &&
                (!least || priorityAsVictim(cluster, other) < priorityAsVictim(cluster, *least)))
                least = &other;
    if (!least) return std::nullopt;

    NoPreemption found{.ground = TooFewLower,
                       .by = "kube-scheduler",
                       .spared = least->root,
                       .priority = pod.shape->priority,
                       .theirs = priorityAsVictim(cluster, *least)};
    if (found.theirs >= found.priority) {
        found.ground = NoneLower;
        return found.priority > 0 ? std::optional(found) : std::nullopt;
    }
    if (!pod.shape->mayPreempt) {
        found.ground = NeverPreempts;
        found.where = api::keyOf("scheduling.k8s.io", "PriorityClass", {}, pod.shape->priorityClass);
    } else if (!profileFor(cluster, pod.shape->schedulerName)->enabled[api::Plugin::DefaultPreemption]) {
        found.ground = SwitchedOff;
        found.setting = Name("DefaultPreemption");
    } else if (needsGpus && !least->holdings.empty()) {
        found.ground = HeldByClaims;
    } else if (pod.shape->cards.pick) {
        found.ground = HeldByShares;
    } else if (contest.why.waitingOn == cluster::WaitingOn::Gang) {
        // What a gang may preempt goes by the release, and its own message says so.
        return std::nullopt;
    }
    return found;
}

} // namespace stowage::controllers
