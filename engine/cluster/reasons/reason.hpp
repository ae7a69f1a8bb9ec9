#pragma once

#include "engine/api/release.hpp"
#include "engine/cluster/reasons/rejection.hpp"

#include <variant>

/// Why work waits, as facts. None of these belongs to one component.
namespace stowage::cluster {

/// Nothing to add to the message: how most pods and workloads end.
struct Unstated {
    bool operator==(const Unstated&) const = default;
};

// No node takes its pod.

struct NoNodeFits {
    std::optional<Rejection> closest; ///< Not set where there are no nodes.

    bool operator==(const NoNodeFits&) const = default;
};

/// Even empty, no server would do, as none has this resource.
struct ResourceNotOffered {
    Name resource;
    Name nearest; ///< What it may be a misspelling of.
    std::vector<Name> offered;

    bool operator==(const ResourceNotOffered&) const = default;
};

/// Every server that has the hardware is closed to it.
struct RuledOut {
    Rejection rule;
    Name value;  ///< What it selects, if that is one value.
    Name server; ///< Set if there is only one.
    bool isDown = false;
    bool isOnNoServer = false; ///< That label is, whatever their hardware.

    bool operator==(const RuledOut&) const = default;
};

struct LargerThanAnyServer {
    Name resource;
    std::int64_t wanted = 0;
    std::int64_t most = 0;

    bool operator==(const LargerThanAnyServer&) const = default;
};

struct NoDeviceMatches {
    Name deviceClass;
    std::vector<std::string> selectors;

    bool operator==(const NoDeviceMatches&) const = default;
};

struct AwaitsVictims {
    Name node;                ///< Empty for a gang.
    bool hasPreempted = true; ///< Otherwise they were leaving anyway.

    bool operator==(const AwaitsVictims&) const = default;
};

struct KubeletRejects {
    Name node;
    bool isForShares = false; ///< It asks for several of one GPU. Otherwise they are not on one NUMA node.

    bool operator==(const KubeletRejects&) const = default;
};

/// It has a place, on a dead device or a dead server, or with a container that does not run.
struct Stuck {
    Name node;
    bool nodeIsDead = false;
    Name ailment; ///< Set where the hardware is well.

    bool operator==(const Stuck&) const = default;
};

// Its gang.

/// Some of it would fit.
struct GangShort {
    int fit = 0;
    int quorum = 0;
    bool countsGroups = false;
    Name part; ///< The group of a tree where the trouble starts.
    Name topologyKey;
    Name domain; ///< The one that came closest.

    bool operator==(const GangShort&) const = default;
};

/// Each of its pods claims a device of its own, such as a fabric's channel, and there are fewer than pods.
struct TooFewDevices {
    Name deviceClass;
    Name claimTemplate;
    Name part; ///< The group of a tree whose pods do.
    int pods = 0;
    int devices = 0;

    bool operator==(const TooFewDevices&) const = default;
};

/// It would fit but for pods that were behind it in line. A waiting gang keeps no room.
struct Overtaken {
    int pods = 0;
    api::ObjectKey first; ///< The outermost workload of the first of them.
    int priority = 0;     ///< The highest among them.

    bool operator==(const Overtaken&) const = default;
};

/// A Job's first pods were a quorum, and tied the rest to a domain that is too small for them.
struct PlacedByFirstPods {
    int firstPods = 0;
    Name topologyKey;
    Name domain;
    Name roomier;
    int fitThere = 0;

    bool operator==(const PlacedByFirstPods&) const = default;
};

/// One pod that may not be queued keeps its whole gang out.
struct HeldByMember {
    api::NamespacedName pod;
    bool isGated = false; ///< Otherwise it lacks a claim.

    bool operator==(const HeldByMember&) const = default;
};

struct TooFewMembers {
    enum class Of : std::uint8_t { Pods, Role, Groups };

    Of of = Of::Pods;
    int present = 0;
    int quorum = 0;
    Name composite;

    bool operator==(const TooFewMembers&) const = default;
};

struct GangLacksResources {
    Name resource;
    std::int64_t missing = 0;

    bool operator==(const GangLacksResources&) const = default;
};

struct HeldAtPermit {
    int quorum = 0;
    bool hasGivenUp = false;

    bool operator==(const HeldAtPermit&) const = default;
};

/// No part of the network has room for all of it.
struct NoDomainFits {
    enum class Limit : std::uint8_t { Flavor, Avoidance, UnknownTier, OwnDomain, Tier, Cluster, SubGroups };

    Limit limit = Limit::Cluster;
    Name tier;

    bool operator==(const NoDomainFits&) const = default;
};

/// Its constraint cannot be read against the topology that it names.
struct UnusableTopology {
    Name topology;
    Name level;           ///< Empty if it names none.
    bool isWider = false; ///< It prefers a wider level than it requires. Otherwise there is no such level.

    bool operator==(const UnusableTopology&) const = default;
};

// Its queue or its quota.

struct FlavorMismatch {
    enum class Kind : std::uint8_t { Uncovered, Taint, Affinity, NoTopology, OnlyTopology, NoLevel };

    Kind kind = Kind::Taint;
    Name subject; ///< The flavor, or the resource that none covers.

    bool operator==(const FlavorMismatch&) const = default;
};

struct QuotaShort {
    enum class Limit : std::uint8_t {
        ResourceQuota,
        Unused,     ///< Others have what the queue could give.
        Maximum,    ///< It could never give so much.
        Capability, ///< A ceiling that was written.
        Share,      ///< Its part of what the cluster has.
        Cluster,    ///< What all queues together may be promised.
        Devices,
        FairShare,
        Ceiling,        ///< A `limit`, which holds back pods that exist.
        NonPreemptible, ///< What a queue's work that cannot be preempted may hold.
    };
    struct Lack {
        Name resource;
        Name flavor;
        Quantity wanted;
        Quantity left; ///< Below 0 where more than the limit is in use.
        Quantity limit;

        Quantity missing() const { return wanted - left; }
        bool operator==(const Lack&) const = default;
    };

    Limit limit = Limit::Unused;
    api::ObjectKey queue;
    Name queueName; ///< As its scheduler calls it.
    std::vector<Lack> lacks;
    std::vector<FlavorMismatch> mismatches; ///< Why other flavors would not do.
    bool isOfAdmission = true;              ///< Otherwise it is admitted, and a pod is refused.
    bool hasPreempted = false;

    bool operator==(const QuotaShort&) const = default;
};

struct NoFlavorSuits {
    Name queue;
    std::vector<FlavorMismatch> mismatches;

    bool operator==(const NoFlavorSuits&) const = default;
};

struct QueueInactive {
    enum class State : std::uint8_t { Closed, NotReady, BrokenTree, LocalQueueStopped, Stopped, InCycle, LacksObject };

    State state = State::Closed;
    Name queue;
    Name closedAs;
    api::ObjectKey lacking;

    bool operator==(const QueueInactive&) const = default;
};

struct QueueRefuses {
    enum class Fault : std::uint8_t {
        NamesNoQueue,
        NamespaceUnmanaged,
        NamespaceNotSelected,
        NotALeaf,
        HasChildren,
        Closed
    };

    Fault fault = Fault::NamesNoQueue;

    bool operator==(const QueueRefuses&) const = default;
};

struct AdmissionGated {
    Name gates;

    bool operator==(const AdmissionGated&) const = default;
};

struct AwaitsReadyPods {
    bool operator==(const AwaitsReadyPods&) const = default;
};

struct AwaitsCapacity {
    enum class Stage : std::uint8_t { Requested, NotFound, Ordered };

    Stage stage = Stage::Requested;

    bool operator==(const AwaitsCapacity&) const = default;
};

struct Evicted {
    enum class Ground : std::uint8_t { Other, Preemption, ExecutionTime };

    Ground ground = Ground::Other;
    bool isForGood = false;
    std::string message; ///< Of the eviction.

    bool operator==(const Evicted&) const = default;
};

// What it says, or names.

struct MissingObject {
    api::ObjectKey wanted;
    Name part;           ///< Set where the object is there, and lacks this group.
    std::string refusal; ///< Set where it was written, and not let in.

    bool operator==(const MissingObject&) const = default;
};

struct BeingDeleted {
    api::ObjectKey wanted;

    bool operator==(const BeingDeleted&) const = default;
};

struct UnboundVolume {
    Name claim;

    bool operator==(const UnboundVolume&) const = default;
};

struct ClaimFull {
    Name claim;

    bool operator==(const ClaimFull&) const = default;
};

/// A claim that pods may share lacks the label of the queue that pays for it.
struct ClaimOfNoQueue {
    Name claim;
    Name queue;

    bool operator==(const ClaimOfNoQueue&) const = default;
};

struct GateOff {
    api::Gate gate{};

    bool operator==(const GateOff&) const = default;
};

/// A ResourceQuota makes every container state these.
struct UnstatedAmounts {
    Name quota;
    std::vector<Name> limited;

    bool operator==(const UnstatedAmounts&) const = default;
};

struct InvalidSpec {
    enum class Fault : std::uint8_t {
        Other,
        NamesTwoNodes,
        SpansDomains,
        LimitRange,
        AboveLimitRange,
        RuntimeClassSelector,
        AdminAccess,
        UnmappedDeviceClass,
        NoDevicesToCharge,
        Privileged, ///< These three are refusals of HAMi's webhook.
        NamesItsNode,
        AboveWholeCard,
    };

    Fault fault = Fault::Other;
    Name subject; ///< The label, or the class.

    bool operator==(const InvalidSpec&) const = default;
};

struct UnknownScheduler {
    Name scheduler;

    bool operator==(const UnknownScheduler&) const = default;
};

// Its turn has not come.

struct SchedulingGated {
    std::vector<Name> gates;

    bool operator==(const SchedulingGated&) const = default;
};

struct Suspended {
    bool isPaused = false;

    bool operator==(const Suspended&) const = default;
};

struct HeldByController {
    enum class Awaits : std::uint8_t { Leader, Job, Tasks, Restart, OldPods, LeavingPod, BackOff };

    Awaits awaits = Awaits::LeavingPod;
    Name subject;
    Time until{0};

    bool operator==(const HeldByController&) const = default;
};

struct Untried {
    enum class At : std::uint8_t { Scheduler, Session, Group, Admission, Line };

    At at = At::Scheduler;

    bool operator==(const Untried&) const = default;
};

using Reason = std::variant<Unstated, NoNodeFits, ResourceNotOffered, RuledOut, LargerThanAnyServer, NoDeviceMatches,
                            AwaitsVictims, KubeletRejects, Stuck, GangShort, TooFewDevices, Overtaken,
                            PlacedByFirstPods, HeldByMember, TooFewMembers, GangLacksResources, HeldAtPermit,
                            NoDomainFits, UnusableTopology, QuotaShort, NoFlavorSuits, QueueInactive, QueueRefuses,
                            AdmissionGated, AwaitsReadyPods, AwaitsCapacity, Evicted, MissingObject, BeingDeleted,
                            UnboundVolume, ClaimFull, ClaimOfNoQueue, GateOff, UnstatedAmounts, InvalidSpec,
                            UnknownScheduler, SchedulingGated, Suspended, HeldByController, Untried>;

} // namespace stowage::cluster
