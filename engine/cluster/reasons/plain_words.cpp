// The plain sentence for each reason.

#include "engine/api/devices.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/reasons/condition.hpp"

#include <fmt/ranges.h>

namespace stowage::cluster {
namespace {

using Part = Sentence::Part;

Part numberPart(int number) {
    return amountPart({}, number);
}

Part serverPart(Name server) {
    return {Part::Kind::Server, server.str()};
}

Part pluralPart(int number, const char* one, const char* several) {
    return {Part::Kind::Plural, number == 1 ? one : several, static_cast<double>(number)};
}

Part exactPart(const Quantity& amount) {
    return {Part::Kind::Amount, amount.toString(), amount.approximate()};
}

/// A share of a cluster need not be whole.
Part roundedPart(Name resource, const Quantity& amount) {
    if (api::isExtendedResource(resource))
        return {Part::Kind::Amount, fmt::format("{:.6g}", amount.approximate()), amount.approximate()};
    return amountPart(resource, resource == api::names::kCpu ? amount.millis() : amount.units());
}

template <typename Words>
Part listPart(const Words& words, const char* separator) {
    return fmt::to_string(fmt::join(words, separator));
}

class PlainWords {
public:
    explicit PlainWords(const Condition& condition) : m_condition(condition) {}

    Sentence quote(std::string_view lead) const {
        std::string_view message = m_condition.message;
        message.remove_prefix(std::min(message.size(), m_condition.quotedFrom));
        return {"{}: {}", {lead, message.substr(0, message.size() - (message.ends_with(';') ? 1 : 0))}};
    }

    Sentence operator()(const Unstated&) const { return {"{}", {m_condition.message}}; }

    Sentence operator()(const NoNodeFits& reason) const {
        return reason.closest ? describeClosest(*reason.closest) : Sentence("The cluster has no servers");
    }

    Sentence operator()(const ResourceNotOffered& reason) const {
        if (!reason.nearest.empty())
            return {"No server offers the resource {}; the nearest name is {}", {reason.resource, reason.nearest}};
        return {reason.offered.empty() ? "No server offers the resource {}"
                                       : "No server offers the resource {}; they offer {}",
                {reason.resource, listPart(reason.offered, ", ")}};
    }

    Sentence operator()(const RuledOut& reason) const {
        const Rejection& rule = reason.rule;
        if (reason.isDown || rule.cause == Cause::Cordoned)
            return {reason.server.empty() ? "The servers that could hold it are {1}"
                                          : "{0}, which could hold it, is {1}",
                    {reason.server, reason.isDown ? "down" : "cordoned"}};
        if (rule.cause == Cause::UntoleratedTaint)
            return {"It does not tolerate the taint {}, which the servers that could hold it have", {rule.subject}};
        if (rule.cause == Cause::EnforcedAffinity)
            return {"Its scheduler profile may use none of the servers that could hold it"};
        if (reason.isOnNoServer)
            return {"No server has the label {}={}, which it selects", {rule.subject, reason.value}};
        return {reason.value.empty() ? "Its selector on {} rules out the servers that could hold it"
                                     : "Its selector {}={} rules out the servers that could hold it",
                {rule.subject, reason.value}};
    }

    Sentence operator()(const LargerThanAnyServer& reason) const {
        return {
            "Needs {} {}; even empty, a server that it may use has {}",
            {amountPart(reason.resource, reason.wanted), reason.resource, amountPart(reason.resource, reason.most)}};
    }

    Sentence operator()(const NoDeviceMatches& reason) const {
        return {"No device of {} meets its selector, {}", {reason.deviceClass, listPart(reason.selectors, " and ")}};
    }

    Sentence operator()(const AwaitsVictims& reason) const {
        return {!reason.hasPreempted  ? "Waits for terminating pods to go"
                : reason.node.empty() ? "Waits for the pods that it preempted to go"
                                      : "Waits for the pods that it preempted on {} to go",
                {serverPart(reason.node)}};
    }

    Sentence operator()(const KubeletRejects& reason) const {
        return {"The kubelet of {} rejects its pods: {}",
                {serverPart(reason.node), reason.isForShares ? "its device plugin gives a container one share at most"
                                                             : "their devices are not on one NUMA node"}};
    }

    Sentence operator()(const Stuck& reason) const {
        if (!reason.ailment.empty())
            return {"A pod holds its place on {} and does no work: {}", {serverPart(reason.node), reason.ailment}};
        return {"A pod is stuck on {} {}",
                {reason.nodeIsDead ? "the dead server" : "a dead device of", serverPart(reason.node)}};
    }

    Sentence operator()(const TooFewDevices& reason) const {
        return {"Each of the {0} pods{1} claims a {2} of its own, from the template {3}, and only {4} {5} free",
                {numberPart(reason.pods), reason.part.empty() ? std::string() : " of " + reason.part.str(),
                 reason.deviceClass, reason.claimTemplate, numberPart(reason.devices),
                 pluralPart(reason.devices, "is", "are")}};
    }

    Sentence operator()(const Overtaken& reason) const {
        return {
            "No room is kept for a waiting gang, and {0} {1} from behind it in line took it, starting with the {2} {3}",
            {numberPart(reason.pods), pluralPart(reason.pods, "pod", "pods"), reason.first.kind, reason.first.name}};
    }
    Sentence operator()(const PlacedByFirstPods& reason) const {
        const std::string_view key = reason.topologyKey.view();
        return {"Its first {0} chose the {1} {2} before the rest were made; {3} had room for {4} pods",
                {pluralPart(reason.firstPods, "pod", "pods"), key.substr(key.rfind('/') + 1), reason.domain,
                 reason.roomier, numberPart(reason.fitThere)}};
    }
    Sentence operator()(const HeldByMember& reason) const {
        return {"Its whole gang waits for the pod {0}, which {1}",
                {reason.pod.name, std::string_view(reason.isGated ? "has a scheduling gate" : "lacks a claim")}};
    }
    Sentence operator()(const GangShort& reason) const {
        const std::string_view key = reason.topologyKey.view();
        const Part unit = reason.countsGroups ? pluralPart(reason.quorum, "group", "groups")
                                              : pluralPart(reason.quorum, "pod", "pods");
        const std::vector<Part> blanks{numberPart(reason.fit),
                                       numberPart(reason.quorum),
                                       unit,
                                       reason.part.empty() ? std::string() : " of " + reason.part.str(),
                                       key.substr(key.rfind('/') + 1),
                                       reason.domain};
        if (key.empty()) return {"Only {0} of the {1} {2}{3} fit, and the gang starts whole or not at all", blanks};
        if (reason.domain.empty()) return {"No server that it could use has the label {}", {key}};
        return {reason.fit == 0 ? "No {4} has room for {1} {2}{3}; none fits even one"
                                : "No {4} has room for {1} {2}{3}; {5} fits {0}",
                blanks};
    }

    Sentence operator()(const TooFewMembers& reason) const {
        switch (reason.of) {
        case TooFewMembers::Of::Role: return {"A role or a subgroup of its gang has too few pods"};
        case TooFewMembers::Of::Groups: return {"Too few groups of {} have their pods yet", {reason.composite}};
        case TooFewMembers::Of::Pods: break;
        }
        return {"Its gang needs {} {}, and has only {}",
                {numberPart(reason.quorum), pluralPart(reason.quorum, "pod", "pods"), numberPart(reason.present)}};
    }

    Sentence operator()(const GangLacksResources& reason) const {
        return {"The cluster is {} {} short of its gang's minResources",
                {amountPart(reason.resource, reason.missing), reason.resource}};
    }

    Sentence operator()(const HeldAtPermit& reason) const {
        return {reason.hasGivenUp ? "It gave up its place, as its gang did not gather in time"
                                  : "Holds a place, idle, until all {} pods of its gang have one",
                {numberPart(reason.quorum)}};
    }

    Sentence operator()(const NoDomainFits& reason) const {
        using enum NoDomainFits::Limit;
        switch (reason.limit) {
        case Flavor: return {"{} finds no room for it in the topology", {m_condition.by}};
        case Avoidance: return {"No {} that is free of the groups it must avoid has room for it", {reason.tier}};
        case UnknownTier: return {"Its anti-affinity names a tier that no HyperNode has"};
        case OwnDomain: return {"The {} that its other pods are in has no more room", {reason.tier}};
        case Tier: return {"No single {} has room for all its waiting pods", {reason.tier}};
        case SubGroups: return {"Too few of its subgroups find a HyperNode with room"};
        case Cluster: break;
        }
        return {"The cluster has too little free for all of its pods"};
    }

    Sentence operator()(const UnusableTopology& reason) const {
        if (reason.level.empty()) return {"It names the topology {}, and no level of it", {reason.topology}};
        return {reason.isWider ? "It prefers the level {1}, which in the topology {0} is wider than the one it requires"
                               : "The topology {0} has no level {1}",
                {reason.topology, reason.level}};
    }

    Sentence operator()(const QuotaShort& reason) const {
        using enum QuotaShort::Limit;
        if (reason.hasPreempted) return {"It waits for the workloads that it preempted to stop"};
        const Name queue = reason.queueName;
        const QuotaShort::Lack lack = reason.lacks.empty() ? QuotaShort::Lack() : reason.lacks.back();
        const Name resource = lack.resource;
        const Quantity left = std::max(Quantity(), lack.left);
        switch (reason.limit) {
        case Unused: return {"It waits for quota in the queue {}", {queue}};
        case Maximum: return {"It asks for more than the queue {} can ever give", {queue}};
        case Devices: return {"Its claims would take the queue {} past its capability of devices", {queue}};
        case FairShare: return {"Its namespace already holds its fair share of the queue {}", {queue}};
        case ResourceQuota:
            return {"Needs {} {}; the quota {} has {} left",
                    {exactPart(lack.wanted), resource, queue, exactPart(left)}};
        case Cluster:
            return {"Needs {0} {1} to be admitted; the cluster has {2} {1} left to promise",
                    {roundedPart(resource, lack.wanted), resource, roundedPart(resource, left)}};
        case Ceiling:
            return {"The queue {} has a limit of {} {}, and that leaves no room for it",
                    {queue, roundedPart(resource, lack.limit), resource}};
        case NonPreemptible:
            return {"It is not preemptible, so it must fit in the quota of the queue {}, which is {} {}",
                    {queue, roundedPart(resource, lack.limit), resource}};
        case Capability:
        case Share: break;
        }
        if (reason.isOfAdmission)
            return {"Needs {0} {1} to be admitted; the queue {2} has {3} {1} left of {4}",
                    {roundedPart(resource, lack.wanted), resource, queue, roundedPart(resource, left),
                     reason.limit == Capability ? "its capability" : "what the cluster can give it"}};
        return {"The queue {} may hold {} {}, which is {}, and that leaves no room for it",
                {queue, roundedPart(resource, lack.limit), resource,
                 reason.limit == Capability ? "what its capability allows" : "its share of the cluster"}};
    }

    Sentence operator()(const NoFlavorSuits& reason) const {
        return {"No flavor of the queue {} suits it", {reason.queue}};
    }

    Sentence operator()(const QueueInactive& reason) const {
        using enum QueueInactive::State;
        switch (reason.state) {
        case Closed: return {"Its queue {} is {}", {reason.queue, reason.closedAs}};
        case NotReady: return {"Its NamespaceQueue {} is not Ready", {reason.queue}};
        case BrokenTree:
            return {"The capacity plugin has stopped: a job is in a queue that has children, or a queue's parent is "
                    "missing"};
        case LocalQueueStopped: return {"Its LocalQueue, {}, is stopped", {reason.queue}};
        case Stopped:
        case InCycle:
        case LacksObject: break;
        }
        return {"The queue {} is inactive: {}", {reason.queue, describeFault(reason)}};
    }

    Sentence operator()(const QueueRefuses& reason) const {
        if (reason.fault == QueueRefuses::Fault::HasChildren)
            return {"Its queue has queues below it, and {} takes work only from those that have none",
                    {m_condition.by}};
        if (reason.fault != QueueRefuses::Fault::NamesNoQueue) return quote("Its queue refuses it");
        return {"It names no queue, and {} is set to manage such workloads too", {m_condition.by}};
    }

    Sentence operator()(const AdmissionGated& reason) const {
        return {"{} leaves it until {} lifts its gate", {m_condition.by, reason.gates}};
    }

    Sentence operator()(const AwaitsReadyPods&) const {
        return {"{} admits nothing until an earlier job has all its pods", {m_condition.by}};
    }

    Sentence operator()(const AwaitsCapacity& reason) const {
        return {"It has quota, and waits for {}",
                {reason.stage == AwaitsCapacity::Stage::Ordered ? "the nodes that it ordered" : "capacity"}};
    }

    Sentence operator()(const Evicted& reason) const {
        return {reason.isForGood ? "{} has given up on it: {}" : "{} evicted it, and will queue it again",
                {m_condition.by, reason.message}};
    }

    Sentence operator()(const MissingObject& reason) const {
        const Name kind = reason.wanted.kind;
        const std::vector<Part> blanks{kind, reason.wanted.name, reason.wanted.ns, reason.part};
        if (!reason.part.empty()) return {"The {0} {1} has no group {3}", blanks};
        if (kind == "ResourceClaim" || kind == "ResourceClaimTemplate")
            return {"The {} {} does not exist in {}", blanks};
        if (kind == "DeviceClass" || kind == "CompositePodGroup") return {"The {} {} does not exist", blanks};
        if (kind == "TrainingRuntime" || kind == "ClusterTrainingRuntime")
            return {"Its runtime, {1}, is not in the input", blanks};
        return {kind == "Queue" ? "Its queue {1} does not exist" : "Its {} {} does not exist", blanks};
    }

    Sentence operator()(const BeingDeleted& reason) const {
        const Name kind = reason.wanted.kind;
        return {"{} {} {} is being deleted", {kind == "ResourceClaim" ? "The" : "Its", kind, reason.wanted.name}};
    }

    Sentence operator()(const UnboundVolume& reason) const {
        return {"No volume or StorageClass serves its PersistentVolumeClaim {}", {reason.claim}};
    }

    Sentence operator()(const ClaimOfNoQueue& reason) const {
        return {"Its shared claim {} is not labelled with its queue, {}", {reason.claim, reason.queue}};
    }

    Sentence operator()(const ClaimFull& reason) const {
        return {"Its claim {} already has {} users, the most that one can",
                {reason.claim, numberPart(api::kMostConsumersPerClaim)}};
    }

    Sentence operator()(const GateOff& reason) const {
        return {reason.gate == api::Gate::DRAPrioritizedList ? "Its claim uses firstAvailable, and the gate {} is off"
                : reason.gate == api::Gate::DRAWorkloadResourceClaims
                    ? "Its group's claim is not made, as the gate {} is off"
                    : "It needs the gate {}, which is off",
                {api::factsOf(reason.gate).name}};
    }

    Sentence operator()(const UnstatedAmounts& reason) const {
        return {"The quota {} makes every container state {}", {reason.quota, reason.limited.front()}};
    }

    Sentence operator()(const InvalidSpec& reason) const {
        if (reason.fault == InvalidSpec::Fault::SpansDomains)
            return {"The running pods of its group are not all in one {}, so the scheduler places no more",
                    {reason.subject}};
        return reason.fault == InvalidSpec::Fault::NamesTwoNodes
                   ? Sentence("Its node affinity names two servers at once")
                   : quote("It is refused");
    }

    Sentence operator()(const UnknownScheduler& reason) const {
        return {"Its scheduler, {}, is not modelled", {reason.scheduler}};
    }

    Sentence operator()(const SchedulingGated& reason) const {
        return {"Held by the scheduling gate {}", {listPart(reason.gates, ", ")}};
    }

    Sentence operator()(const Suspended& reason) const {
        return {reason.isPaused ? "It is paused" : "It is suspended"};
    }

    Sentence operator()(const HeldByController& reason) const {
        using enum HeldByController::Awaits;
        switch (reason.awaits) {
        case Leader: return {"Its other pods are made once the pod of index 0 has a node"};
        case Job: return {"Its next Jobs are made once {} is ready", {reason.subject}};
        case Tasks: return {"Its task {} waits for the tasks that it depends on", {reason.subject}};
        case Restart: return {"Its old pods must go before it restarts"};
        case OldPods: return {"Its old pods must go before new ones are made"};
        case BackOff: return {"It lost a pod, and replaces it at {}", {formatDuration(reason.until)}};
        case LeavingPod: break;
        }
        return {"It is waiting for a pod to go before it makes the next"};
    }

    Sentence operator()(const Untried& reason) const {
        using enum Untried::At;
        switch (reason.at) {
        case Session: return {"{} has not placed it", {m_condition.by}};
        case Group: return {"Its group has no pod that can be tried"};
        case Admission: return {"Its queue has not admitted it yet"};
        case Line: return {"It waits behind others in its queue"};
        case Scheduler: break;
        }
        return {"The scheduler has not looked at it yet"};
    }

private:
    const Condition& m_condition;
};

} // namespace

std::string describeFault(const QueueInactive& inactive) {
    if (inactive.state == QueueInactive::State::LacksObject)
        return fmt::format("the {} {} is missing", inactive.lacking.kind, inactive.lacking.name);
    return inactive.state == QueueInactive::State::InCycle ? "its cohorts form a cycle" : "it is stopped";
}

Sentence Condition::sentence() const {
    const PlainWords words(*this);
    Sentence whole;
    if (reading) {
        whole = {"{} is not modelled", {reading->scheduler}};
        if (!reading->recorded.parts.empty())
            ((whole += Sentence(", and recorded \"")) += reading->recorded) += Sentence("\"");
        whole += Sentence(". Stowage's own reading: ");
        if (!as<UnknownScheduler>()) return whole += std::visit(words, cause);
        return whole += Sentence("A server has room for it, so its scheduler holds it, or is not running");
    }
    if (gang)
        whole = {"Only {} of the {} {} that must start together {}. ",
                 {numberPart(gang->fit), numberPart(gang->quorum), pluralPart(gang->quorum, "pod", "pods"),
                  pluralPart(gang->fit, "fits", "fit")}};
    return whole += lead.empty() ? std::visit(words, cause) : words.quote(lead);
}

} // namespace stowage::cluster
