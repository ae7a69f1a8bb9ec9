#include "engine/cluster/reasons/rejection.hpp"

#include <algorithm>
#include <ostream>

namespace stowage::cluster {
namespace {

using api::Plugin;

constexpr std::string_view kByTaint = "behind a taint that is not tolerated", kBySelector = "ruled out by a selector",
                           kByResource = "their server lacks a port or another resource",
                           kByVolume = "out of a volume's reach", kByNeighbour = "ruled out by spread or pod affinity",
                           kByClaim = "not what the claims ask for", kByFeature = "their kubelet lacks a feature",
                           kByNodeGroup = "outside the node groups of its queue",
                           kByShares = "too small, or too few, for its shares";
constexpr std::string_view kLacksFeature = "has a kubelet that does not declare {0}",
                           kAllLackFeature = "No server with room has a kubelet that declares {0}";

constexpr CauseRow ofCards(Cause cause, ClearedBy clearedBy, std::string_view ofNode, std::string_view ofCluster,
                           std::string_view ofFreeGpus = kByShares) {
    return {cause, Plugin::NodeDeclaredFeatures, Stage::Cards, clearedBy, "{0}", ofNode, ofCluster, ofFreeGpus};
}

/// In the order in which the checks run. HAMi's run last, but a node with the wrong GPUs is no closer for that.
constexpr CauseRow kCauses[] = {
    ofCards(Cause::CardsUnregistered, ClearedBy::Edit, "has no GPUs that are registered with HAMi",
            "No server has GPUs that are registered with HAMi", "not registered with HAMi"),
    {Cause::NotNamed, Plugin::NodeAffinity, Stage::Rules, ClearedBy::Edit,
     "node(s) didn't satisfy plugin(s) [NodeAffinity]", "is not the server that the pod names",
     "The server that it names does not exist", kBySelector},
    {Cause::Cordoned, Plugin::NodeUnschedulable, Stage::Rules, ClearedBy::Edit, "node(s) were unschedulable",
     "is cordoned", "Every server is cordoned", kByTaint},
    {Cause::UntoleratedTaint, Plugin::TaintToleration, Stage::Rules, ClearedBy::Edit,
     "node(s) had untolerated taint(s)", "has the taint {0}, which the pod does not tolerate",
     "It does not tolerate the taint {0}", kByTaint},
    {Cause::EnforcedAffinity, Plugin::NodeAffinity, Stage::Rules, ClearedBy::Edit,
     "node(s) didn't match scheduler-enforced node affinity",
     "is outside the nodes that this scheduler profile may use", "Its scheduler profile may use none of the servers",
     kBySelector},
    {Cause::NodeAffinity, Plugin::NodeAffinity, Stage::Rules, ClearedBy::Edit,
     "node(s) didn't match Pod's node affinity/selector", "does not match the pod's selector on {0}",
     "No server that it tolerates matches its selector on {0}", kBySelector},
    ofCards(Cause::CardsNotChosen, ClearedBy::Edit,
            "has too few GPUs of the type, the UUID or the mode that the pod chooses",
            "No server has enough GPUs of the type, the UUID or the mode that its annotations choose",
            "not of the type or the UUID that is chosen"),
    ofCards(Cause::CardsTooFew, ClearedBy::Edit, "has {2} GPUs to share, and the pod needs shares of {1}",
            "Needs shares of {1} different GPUs; the most on a server that it may use is {2}"),
    ofCards(Cause::CardsTooSmall, ClearedBy::Edit, "could give at most {2} MiB of one GPU, and the pod needs {1}",
            "Needs {1} MiB of one GPU; even with no other pod, the most that it could have is {2}"),
    ofCards(Cause::CardsApart, ClearedBy::Edit, "has {2} GPUs on one NUMA node, and the pod binds {1} to one",
            "Needs {1} GPUs on one NUMA node; the most on a server that it may use is {2}"),
    ofCards(Cause::CardsOutOfService, ClearedBy::Edit, "has too few GPUs that are neither unhealthy nor cordoned",
            "The GPUs that it could use are unhealthy or cordoned", "unhealthy or cordoned in HAMi"),
    {Cause::PortTaken, Plugin::NodePorts, Stage::Resources, ClearedBy::PodsLeaving,
     "node(s) didn't have free ports for the requested pod ports", "has host port {1} in use",
     "Host port {1} is in use wherever it could go", kByResource},
    {Cause::TooManyPods, Plugin::NodeResourcesFit, Stage::Resources, ClearedBy::PodsLeaving, "Too many pods",
     "already runs the most pods that it can ({2})", "The servers already run the most pods that they can",
     kByResource},
    {Cause::Insufficient, Plugin::NodeResourcesFit, Stage::Resources, ClearedBy::PodsLeaving, "Insufficient {0}",
     "has {2} {0} free, and the pod needs {1}", "Needs {1} {0}; the most free on a server that it may use is {2}",
     kByResource},
    {Cause::NoGpuForFraction, Plugin::NodeResourcesFit, Stage::Resources, ClearedBy::PodsLeaving,
     "node(s) didn't have enough resources: GPUs",
     "has room for the pod's fraction on {2} of its GPUs, and it needs {1}",
     "Too few GPUs of one server have room for its fraction: it needs {1}, and the best server has {2}",
     "too small, or too few, for its fractions"},
    {Cause::NoCardHasRoom, Plugin::NodeResourcesFit, Stage::Resources, ClearedBy::PodsLeaving,
     "hami-vgpuDeviceSharing error", "has room for the pod's share on {2} of its GPUs, and it needs {1}",
     "Too few GPUs of one server have room for its share: it needs {1}, and the best server has {2}", kByShares},
    {Cause::VolumeInUse, Plugin::VolumeRestrictions, Stage::Volumes, ClearedBy::PodsAnywhere,
     "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
     "cannot have the volume {0}, which another pod holds", "Another pod holds its volume {0}", kByVolume},
    {Cause::TooManyVolumes, Plugin::NodeVolumeLimits, Stage::Volumes, ClearedBy::PodsLeaving,
     "node(s) exceed max volume count", "can attach {2} volumes of {0}, and would need {1}",
     "No server can attach another volume of {0}", kByVolume},
    {Cause::VolumeNodeAffinity, Plugin::VolumeBinding, Stage::Volumes, ClearedBy::Edit,
     "node(s) didn't match PersistentVolume's node affinity", "cannot reach the volume {0}",
     "No server with room can reach its volume {0}", kByVolume},
    {Cause::NoVolumeToBind, Plugin::VolumeBinding, Stage::Volumes, ClearedBy::Edit,
     "node(s) didn't find available persistent volumes to bind", "has no volume to offer the claim {0}",
     "No volume can be found or made for its claim {0}", kByVolume},
    {Cause::VolumeZone, Plugin::VolumeZone, Stage::Volumes, ClearedBy::Edit, "node(s) had no available volume zone",
     "is not in the zone of the volume {0}", "No server with room is in the zone of its volume {0}", kByVolume},
    {Cause::SpreadLabelMissing, Plugin::PodTopologySpread, Stage::Neighbours, ClearedBy::Edit,
     "node(s) didn't match pod topology spread constraints (missing required label)",
     "lacks the label {0}, which the pod spreads over", "No server with room has the label {0}, which it spreads over",
     kByNeighbour},
    {Cause::SpreadSkew, Plugin::PodTopologySpread, Stage::Neighbours, ClearedBy::PodsAnywhere,
     "node(s) didn't match pod topology spread constraints",
     "would make the spread over {0} uneven by {2}, and {1} is allowed",
     "The servers with room would make its spread over {0} too uneven", kByNeighbour},
    {Cause::PodAffinity, Plugin::InterPodAffinity, Stage::Neighbours, ClearedBy::PodsAnywhere,
     "node(s) didn't match pod affinity rules", "shares no {0} with the pods that this one must be near",
     "No server with room is near the pods that it must be near", kByNeighbour},
    {Cause::PodAntiAffinity, Plugin::InterPodAffinity, Stage::Neighbours, ClearedBy::PodsLeaving,
     "node(s) didn't match pod anti-affinity rules", "shares its {0} with a pod that this one must avoid",
     "Each server with room is near a pod that it must avoid", kByNeighbour},
    {Cause::ExistingAntiAffinity, Plugin::InterPodAffinity, Stage::Neighbours, ClearedBy::PodsLeaving,
     "node(s) didn't satisfy existing pods anti-affinity rules", "shares its {0} with a pod that avoids this one",
     "Each server with room is near a pod that avoids it", kByNeighbour},
    {Cause::ClaimElsewhere, Plugin::DynamicResources, Stage::Devices, ClearedBy::Edit,
     "resourceclaim not available on the node", "cannot reach the devices that the claim {0} already has",
     "Its claim {0} has devices that no server with room can reach", kByClaim},
    {Cause::InvalidPools, Plugin::DynamicResources, Stage::Devices, ClearedBy::Edit,
     "invalid resource pools were encountered", "has an invalid pool of devices: {0}",
     "A pool of devices is invalid: {0}", kByClaim},
    {Cause::DevicesUnavailable, Plugin::DynamicResources, Stage::Devices, ClearedBy::PodsLeaving,
     "cannot allocate all claims", "has {2} free {0} that would do, and the pod needs {1}",
     "Needs {1} free {0}; the most on a server that it may use is {2}", kByClaim},
    {Cause::SearchGaveUp, Plugin::DynamicResources, Stage::Devices, ClearedBy::Edit,
     "timed out trying to allocate devices", "has too many ways to combine its devices; the search gave up",
     "The search for its devices gave up, so it may or may not fit", kByClaim},
    {Cause::FeatureUndeclared, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit,
     "node(s) didn't match Pod's required features", kLacksFeature, kAllLackFeature, kByFeature},
    {Cause::FeatureUndeclaredByName, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit,
     "node declared features check failed - unsatisfied requirements: {0}", kLacksFeature, kAllLackFeature, kByFeature},
    {Cause::OwnRule, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit, "node(s) lacked {0}", "lacks {0}",
     "No server with room has {0}", "ruled out by the scheduler's own rule"},
    // These six are of Volcano's plugins.
    {Cause::NodeGroupLimitsInvalid, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit,
     "node group resource limit annotation invalid", "is closed to the queue {0}, whose node group limits are not JSON",
     "The node group limits of its queue {0} are not JSON", kByNodeGroup},
    {Cause::NodeGroupMissing, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit, "node group label not found",
     "is in no node group", "No server with room has the label volcano.sh/nodegroup-name", kByNodeGroup},
    {Cause::NodeGroupsUnnamed, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit,
     "node group affinity not specified", "is in a node group, and the queue {0} names none",
     "Its queue {0} names no node group, and each server with room is in one", kByNodeGroup},
    {Cause::NodeGroupBarred, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::Edit,
     "node does not satisfy the node group affinity", "is not in a node group that the queue {0} may use",
     "No server with room is in a node group that its queue {0} may use", kByNodeGroup},
    {Cause::NodeGroupFull, Plugin::NodeDeclaredFeatures, Stage::Rules, ClearedBy::PodsAnywhere,
     "node group resource limit exceeded", "is in the node group {0}, where the pod's queue is at its limit",
     "Its queue is at its limit in the node group {0}", kByNodeGroup},
    {Cause::OutOfProportion, Plugin::NodeDeclaredFeatures, Stage::Resources, ClearedBy::PodsAnywhere,
     "proportional of resource {0} check failed", "keeps its CPU and memory for the pods that will use its {0}",
     "The servers with room keep it for the pods that will use their {0}", kByResource},
    ofCards(Cause::CardsFull, ClearedBy::PodsLeaving, "has as many pods on each GPU as HAMi allows ({1})",
            "Each GPU that it may use has as many pods as HAMi allows ({1})"),
    ofCards(Cause::CardsTaken, ClearedBy::PodsLeaving, "has promised all the cores of its GPUs to other pods",
            "Each GPU with the memory for it has all its cores promised to other pods"),
    ofCards(Cause::CardNotEmpty, ClearedBy::PodsLeaving, "has no empty GPU, and the pod wants one to itself",
            "Wants a GPU to itself, and each that it may use has a pod on it"),
    ofCards(Cause::CardLacksMemory, ClearedBy::PodsLeaving,
            "has at most {2} MiB free on one GPU, and the pod needs {1}",
            "Needs {1} MiB of one GPU; the most free on one that it may use is {2}"),
    ofCards(Cause::CardLacksCores, ClearedBy::PodsLeaving,
            "has at most {2}% of the cores free on a GPU with the memory, and the pod needs {1}%",
            "Needs {1}% of one GPU's cores; the most free on one with the memory for it is {2}%"),
    ofCards(Cause::CardsTooBusy, ClearedBy::PodsLeaving,
            "has room for the pod's share on {2} of its GPUs, and it needs {1}",
            "Too few GPUs of one server have room for its share: it needs {1}, and the best server has {2}"),
    {Cause::Error, Plugin::DynamicResources, Stage::Devices, ClearedBy::Edit, "{0}",
     "stops the scheduler with an error: {0}", "The scheduler stops with an error: {0}", kByClaim},
    // These two are what preemption says of a node.
    {Cause::NoVictims, Plugin::DefaultPreemption, Stage::Resources, ClearedBy::PodsAnywhere,
     "No preemption victims found for incoming pod", "has no pod of lower priority", "No pod has a lower priority"},
    {Cause::PreemptionNotHelpful, Plugin::DefaultPreemption, Stage::Resources, ClearedBy::Edit,
     "Preemption is not helpful for scheduling", "would not do even if pods were preempted",
     "Preemption would not help"},
};

/// A cause that has no row, or two, does not compile.
constexpr auto kDepths = [] {
    std::array<int, std::size(kCauses)> depths{};
    for (std::size_t cause = 0; cause < depths.size(); ++cause) {
        const CauseRow* row = std::ranges::find(kCauses, static_cast<Cause>(cause), &CauseRow::cause);
        depths.at(static_cast<std::size_t>(row->cause)) = static_cast<int>(row - kCauses);
    }
    return depths;
}();

/// Enough devices match each request, but not in a way that meets them all.
constexpr CauseRow kNoCombination{.ofNode = "has free devices, but they overlap or cannot all be had together",
                                  .ofCluster = "The free devices cannot all be had together on one server"};
constexpr CauseRow kNoAlignment{.ofNode = "has free devices, but none that meet the constraint on {0}",
                                .ofCluster = "The free devices do not meet its constraint on {0}"};

const CauseRow& plainRowOf(const Rejection& rejection) {
    if (rejection.cause == Cause::DevicesUnavailable && rejection.wanted == 0)
        return rejection.subject.empty() ? kNoCombination : kNoAlignment;
    return rowOf(rejection.cause);
}

Sentence render(std::string_view pattern, const Rejection& rejection) {
    const Name resource = rejection.cause == Cause::Insufficient ? rejection.subject : Name();
    return {pattern,
            {rejection.subject, amountPart(resource, rejection.wanted),
             amountPart(resource, std::max<std::int64_t>(rejection.found, 0))}};
}

} // namespace

const CauseRow& rowOf(Cause cause) {
    return kCauses[depthOf(cause)];
}

int depthOf(Cause cause) {
    return kDepths.at(static_cast<std::size_t>(cause));
}

bool preemptionMayHelp(const Verdict& verdict) {
    return std::ranges::all_of(verdict, &Rejection::preemptionMayHelp);
}

std::string upstreamReason(const Rejection& rejection) {
    return fmt::format(fmt::runtime(rowOf(rejection.cause).upstream), rejection.subject);
}

std::string describe(const Rejection& rejection) {
    return render(plainRowOf(rejection).ofNode, rejection).text();
}

Sentence describeClosest(const Rejection& rejection) {
    return render(plainRowOf(rejection).ofCluster, rejection);
}

std::ostream& operator<<(std::ostream& out, const Rejection& rejection) {
    return out << describe(rejection) << (rejection.preemptionMayHelp ? " (preemption may help)" : "");
}

} // namespace stowage::cluster
