#include "engine/controllers/api_server/pods.hpp"

#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/groups.hpp"
#include "engine/controllers/api_server/plugin_units.hpp"
#include "engine/controllers/left_out.hpp"
#include "engine/controllers/scheduler.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::controllers {
namespace {

using cluster::EventType;
using Type = Change::Type;

/// A pod that its kubelet will reject is left with no time of starting.
void start(World& world, cluster::Pod& pod) {
    pod.phase = api::Phase::Running;
    pod.progress.since = world.now;
    pod.why = nullptr;
    // What a cluster recorded on a node, its kubelet has admitted.
    const bool isRecorded = pod.source && pod.source->createdAt != 0 && !pod.source->spec->nodeName.empty();
    if (!pod.node || ((isRecorded || refusalOfShares(world.cluster, pod).empty()) && takePluginUnits(world, pod))) {
        pod.startedAt = pod.readyAt = world.now;
        pod.starting = !isRecorded && (pod.timing.pullTime || pod.timing.startupTime);
        if (auto& startedAt = world.cluster.edit(pod.root).startedAt; !startedAt) startedAt = world.now;
    }
    world.announce(Type::PodBound, pod.id);
}

/// Only for a pod that was written by hand. What a cluster recorded as running, its kubelet has admitted.
void warnIfOverfull(World& world, const cluster::Pod& pod) {
    if (!pod.node || (pod.source && pod.source->createdAt != 0)) return;
    const cluster::Node& node = world.cluster[pod.node];
    for (const auto& [resource, amount] : pod.shape->requests) {
        const bool mayComeFromDra = node.allocatable[resource] == 0 && api::isExtendedResource(resource);
        if (node.requested[resource] <= node.allocatable[resource] || mayComeFromDra) continue;
        world.noticeAbout(
            pod, Severity::Warning,
            fmt::format("it is taken to run on {}, but that has too little {} left, and a kubelet would refuse it",
                        node.name, resource));
    }
}

void placeAsWritten(World& world, cluster::Pod& pod) {
    pod.nodeName = pod.spec->nodeName;
    if (const cluster::NodeId node = world.cluster.findNode(pod.nodeName))
        world.cluster.attach(pod.id, node);
    else
        noticeLeftOut(world, pod, fmt::format("its node {} is not in the input, so it holds nothing", pod.nodeName));
    warnIfOverfull(world, pod);
    if (pod.source && !pod.source->status.containers.empty()) {
        pod.ailment = manifest::health::ailmentOf(pod.source->status, world.settings.ageOf(pod.source->createdAt));
        pod.stuck = !pod.ailment.empty();
    }
    start(world, pod);
}

/// With no controller to say so, a bare pod or a stand-in for its owner ends as its last pod does.
void endOwnerless(World& world, const cluster::Pod& pod) {
    cluster::Workload& root = world.cluster.edit(pod.root);
    if (api::asWorkload(root.object) || isReplacedWithoutItsController(world.cluster, pod)) return;
    root.outcome = pod.phase;
    root.blocked = pod.why;
}

cluster::PodId addEndedPod(World& world, cluster::Pod pod) {
    const api::PodStatus& status = pod.source->status;
    pod.phase = status.phase;
    pod.nodeName = pod.spec->nodeName;
    pod.endedAt = world.now;
    pod.why = cluster::share({.reason = status.reason, .message = status.message.value_or("")});
    endOwnerless(world, pod);
    const cluster::PodId id = world.cluster.addPod(std::move(pod));
    world.announce(Type::PodEnded, id);
    return id;
}

Name reasonFor(EventType event) {
    static const Name kPreempted("Preempted"), kEvicted("Evicted"), kDeleted("Deleted");
    return event == EventType::PodPreempted ? kPreempted : event == EventType::PodEvicted ? kEvicted : kDeleted;
}

/// The pods of one template get the same, unless their labels or their namespace bear on it.
std::optional<Denial> giveShape(World& world, cluster::Pod& pod, bool stored) {
    const cluster::Registry& objects = world.cluster.objects();
    const api::PodSpec& spec = *pod.spec;
    const auto hasWebhook = [&world](const Scheduler* scheduler) { return scheduler->hasWebhook(world.cluster); };
    const bool isLikeItsSiblings = !world.settings.plain && topology::cardChoicesAmong(pod.annotations).empty() &&
                                   std::ranges::none_of(world.settings.schedulers, hasWebhook) && !pod.source &&
                                   !stored && spec.affinity.empty() && spec.antiAffinity.empty() &&
                                   spec.spread.empty() && objects.all<api::LimitRange>(pod.ns).empty() &&
                                   objects.all<api::ResourceQuota>(pod.ns).empty();
    World::Admitted& known =
        world.admitted[mixHash(0, reinterpret_cast<std::uintptr_t>(&spec)) % world.admitted.size()];
    if (isLikeItsSiblings && known.spec == pod.spec && known.version == objects.version()) {
        pod.shape = known.shape;
        return std::nullopt;
    }
    const Result<cluster::PodShape, Denial> shape =
        admitPod(world, {pod.ns, pod.labels, pod.annotations, !stored},
                 pod.source && pod.source->createdAt != 0 ? spec : withPlatformTolerations(world, spec), stored);
    if (!shape) return shape.error();
    pod.shape = world.cluster.intern(*shape);
    if (isLikeItsSiblings) known = {pod.spec, pod.shape, objects.version()};
    return std::nullopt;
}

void uncountLivePod(World& world, const cluster::Pod& pod) {
    if (auto& shapes = world.livePods[pod.ns]; --shapes[pod.shape.get()] == 0) shapes.erase(pod.shape.get());
}

} // namespace

Result<cluster::PodId, Denial> createPod(World& world, cluster::Pod draft) {
    const bool hasEnded = draft.source && draft.source->status.phase >= api::Phase::Succeeded;
    const bool stored = draft.source && (draft.source->createdAt != 0 || !draft.spec->nodeName.empty() || hasEnded);
    if (auto denial = giveShape(world, draft, stored)) return tl::unexpected(std::move(*denial));
    draft.createdAt = draft.queuedAt = world.now;
    draft.claims.resize(draft.spec->claims.size());
    if (hasEnded) return addEndedPod(world, std::move(draft));

    cluster::Pod& pod = world.cluster.edit(world.cluster.addPod(std::move(draft)));
    world.cluster.edit(pod.owner ? pod.owner : pod.root).pods.push_back(pod.id);
    ++world.livePods[pod.ns][pod.shape.get()];
    joinGroup(world, pod);
    world.announce(Type::PodCreated, pod.id);
    if (!world.settings.isUnread) schedulerOf(world, pod.shape->schedulerName).noteLimits(world, pod);
    if (!pod.spec->nodeName.empty()) placeAsWritten(world, pod);
    return pod.id;
}

Name generatePodName(const World& world, Name ns, std::string_view prefix) {
    // The API server cuts the prefix short, so that the name is at most 63 characters.
    prefix = prefix.substr(0, 58);
    for (std::uint64_t hash = mixHash(hashText(prefix) + ns.hash(), world.cluster.pods().size());;
         hash = mixHash(hash, 1))
        if (const Name name(std::string(prefix) + nameSuffix(hash)); !world.cluster.findPod({ns, name})) return name;
}

bool belongsToNode(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const bool isMirror = pod.source && pod.source->controller && pod.source->controller->kind == "Node";
    return isMirror || (pod.owner && cluster[pod.owner].object->key.kind == "DaemonSet");
}

void noteHoldings(World& world, cluster::PodId id) {
    cluster::Pod& pod = world.cluster.edit(id);
    pod.holdings.clear();
    const auto note = [&](cluster::ClaimId claim) {
        if (!claim || !world.cluster[claim].allocation ||
            std::ranges::count(pod.holdings, claim, &cluster::Holding::claim) > 0)
            return;
        pod.holdings.push_back({claim, world.cluster[claim].allocation});
        world.cluster.setClaimExists(claim, true);
        world.announceHolders(*pod.holdings.back().allocation);
    };
    std::ranges::for_each(pod.claims, note);
    note(pod.extendedClaim);
}

bool wasRejectedByKubelet(const cluster::Pod& pod) {
    return pod.terminating && pod.why && isKubeletRejection(pod.why->reason);
}

bool wasDeleted(const cluster::Pod& pod) {
    return pod.terminating && pod.why->reason != "DeadlineExceeded" && !wasRejectedByKubelet(pod);
}

bool isReplacedWithoutItsController(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    // One that was going when it was recorded has its successor already, if it is to have any.
    return pod.owner && !api::asWorkload(cluster[pod.owner].object) && !cluster[pod.owner].deleted && wasDeleted(pod) &&
           !belongsToNode(cluster, pod) && !(pod.source && pod.source->deleting);
}

bool hasAllItsClaims(const cluster::Pod& pod) {
    return std::ranges::count(pod.claims, cluster::ClaimId()) == 0;
}

std::vector<cluster::ClaimId> claimsOf(const cluster::Pod& pod) {
    std::vector<cluster::ClaimId> claims = pod.claims;
    claims.push_back(pod.extendedClaim);
    std::erase(claims, cluster::ClaimId());
    return claims;
}

void reshapePod(World& world, cluster::Pod& pod, const cluster::PodShape& shape) {
    uncountLivePod(world, pod);
    // One that is held for its gang takes room already.
    const cluster::NodeId node = pod.node;
    if (node) world.cluster.detach(pod.id);
    pod.shape = world.cluster.intern(shape);
    if (node) world.cluster.attach(pod.id, node);
    if (pod.nominated) world.cluster.change(pod.nominated);
    ++world.livePods[pod.ns][pod.shape.get()];
}

void bindPod(World& world, cluster::PodId id) {
    cluster::Pod& pod = world.cluster.edit(id);
    pod.nodeName = world.cluster[pod.node].name;
    world.cluster.nominate(id, {});
    noteHoldings(world, id);
    start(world, pod);
    world.record(EventType::PodBound, pod,
                 fmt::format("Successfully assigned {}/{} to {}", pod.ns, pod.name, pod.nodeName));
}

bool explainPod(World& world, cluster::PodId id, const cluster::ConditionPtr& why) {
    cluster::Pod& pod = world.cluster.edit(id);
    if (pod.why == why || (pod.why && *pod.why == *why)) return false;
    if ((!pod.why || pod.why->reason != why->reason) && !why->message.empty())
        world.record(EventType::PodUnschedulable, pod, why->message);
    pod.why = why;
    world.announce(Type::PodActivity, id);
    return true;
}

void terminatePod(World& world, cluster::PodId id, Ending ending) {
    if (world.cluster[id].terminating || world.cluster[id].ended()) return;
    cluster::Pod& pod = world.cluster.change(id);
    pod.terminating = true;
    pod.disrupted = ending.event == EventType::PodPreempted || ending.event == EventType::PodEvicted;
    pod.why = cluster::share(
        {.reason = ending.reason.empty() ? reasonFor(ending.event) : ending.reason, .message = ending.message});
    if (ending.event == EventType::PodPreempted) pod.preemptedAt = world.now;
    world.preemptions += ending.event == EventType::PodPreempted ? 1 : 0;
    world.record(ending.event, pod, std::move(ending.message));
    world.announce(Type::PodTerminating, id);
    if (!pod.node || pod.phase == api::Phase::Pending) endPod(world, id, api::Phase::Failed);
}

void releaseHold(World& world, cluster::PodId id) {
    const cluster::Pod& pod = world.cluster[id];
    world.announce(Type::DevicesChanged, world.cluster[pod.node].host);
    world.cluster.detach(id);
    for (const cluster::ClaimId claim : claimsOf(pod)) {
        if (!world.cluster[claim].allocation) continue;
        world.announceHolders(*world.cluster[claim].allocation);
        world.cluster.setUser(claim, id, false);
        if (!world.cluster[claim].isUsed()) world.cluster.setAllocation(claim, nullptr);
    }
}

void preemptPod(World& world, cluster::PodId id, std::string message) {
    if (world.cluster[id].phase != api::Phase::Pending)
        return terminatePod(world, id, {EventType::PodPreempted, std::move(message)});
    if (world.cluster[id].node) releaseHold(world, id);
    world.announce(Type::PodUpdated, id);
}

void endPod(World& world, cluster::PodId id, api::Phase phase) {
    cluster::Pod& pod = world.cluster.edit(id);
    if (pod.ended()) return;
    if (pod.node) {
        world.announce(Type::DevicesChanged, world.cluster[pod.node].host);
        world.cluster.detach(id);
    }
    world.cluster.nominate(id, {});
    releasePluginUnits(world, pod);
    world.cluster.endPod(id, phase, world.now);
    pod.stuck = false;
    endOwnerless(world, pod);

    leaveGroup(world, pod);
    std::vector<cluster::PodId>& siblings = world.cluster.edit(pod.owner ? pod.owner : pod.root).pods;
    siblings.erase(std::ranges::lower_bound(siblings, id));
    uncountLivePod(world, pod);
    world.announce(Type::PodEnded, id);
}

void removePod(World& world, cluster::PodId id, Ending ending) {
    terminatePod(world, id, std::move(ending));
    endPod(world, id, api::Phase::Failed);
}

} // namespace stowage::controllers
