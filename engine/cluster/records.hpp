#pragma once

#include "engine/api/node.hpp"
#include "engine/api/scheduler_config.hpp"
#include "engine/api/workloads.hpp"
#include "engine/cluster/inventory.hpp"
#include "engine/cluster/pod_shape.hpp"
#include "engine/cluster/reasons/condition.hpp"
#include "engine/manifest/health/signs.hpp"

namespace stowage::cluster {

struct Node {
    NodeId id;
    Name name;
    std::shared_ptr<const api::Node> object;
    HostId host;

    bool ready = true;
    bool cordoned = false;
    std::optional<Time> failedAt;
    std::vector<manifest::health::Symptom> symptoms; ///< Until it is repaired. No scheduler reads them.
    std::vector<TimedTaint> taints;
    Time addedAt{0};
    std::optional<Time> removedAt;

    Amounts allocatable;
    Amounts requested;
    Amounts scoringRequested;
    std::vector<PodId> pods;      ///< In order of id.
    std::vector<PodId> nominated; ///< Waiting for their victims here to go.
    std::vector<PoolId> pools;    ///< Those that only this node reaches.

    const api::Labels& labels() const { return object->labels; }
};

/// The leading nodes when a pod was placed.
struct Scores {
    struct Row {
        NodeId node;
        api::PerPlugin<int> weighted;
        int total = 0;
    };
    api::PerPlugin<bool> scored;
    std::vector<Row> leaders;
    int feasible = 0;
    std::string_view chosenAs; ///< Where an extender chose, and no plugin scored: how, as a sentence.
};

/// What a placed pod has of one claim. It outlives both, for the report.
struct Holding {
    ClaimId claim;
    std::shared_ptr<const Allocation> allocation;
};

/// How far a pod is with its `stowage/duration`.
struct Progress {
    bool working = false;
    Time since{0};     ///< When `working` last changed.
    Duration done{0};  ///< Up to `since`. Below `saved` while it restarts.
    Duration saved{0}; ///< The checkpoint that it last started from.

    Duration at(Time now) const { return working ? done + (now - since) : done; }
};

struct Pod {
    PodId id;
    Name ns;
    Name name;
    api::Labels labels;
    api::Labels annotations;
    std::shared_ptr<const api::PodSpec> spec; ///< As it was written.
    std::shared_ptr<const PodShape> shape;
    std::shared_ptr<const api::Pod> source; ///< Null for a pod that a controller made.
    api::Timing timing;

    WorkloadId owner; ///< Not set for a bare pod.
    WorkloadId root;  ///< The outermost workload, which for a bare pod stands for the pod itself.
    GroupId group;
    int ordinal = -1; ///< Its index in a StatefulSet or an Indexed Job.
    std::uint64_t revision = 0;

    api::Phase phase = api::Phase::Pending;
    NodeId node;   ///< Set while it takes room there.
    Name nodeName; ///< Where it is, or last was.
    NodeId nominated;
    Time createdAt{0};
    Time queuedAt{0}; ///< Later than its creation once it has given up a node that it held for its gang.
    std::optional<Time> startedAt;
    Time readyAt{0}; ///< Once it has started.
    std::optional<Time> endedAt;
    std::optional<Time> preemptedAt;
    bool terminating = false;
    bool disrupted = false; ///< It has the `DisruptionTarget` condition.
    bool starting = false;  ///< It is pulling its images or loading, until `readyAt`.
    bool stuck = false;     ///< It is on dead hardware, or has an ailment.
    Name ailment;           ///< What a cluster recorded of its containers: `CrashLoopBackOff`.
    Progress progress;

    std::vector<ClaimId> claims; ///< As in the spec; not set where the claim does not exist yet.
    ClaimId extendedClaim;       ///< Comes to exist only if DRA has to meet one of its extended resources.
    std::vector<Holding> holdings;
    std::vector<DeviceId> pluginUnits;
    std::vector<DeviceId> borrowedUnits; ///< Those of which it has a part, and that another pod holds for it.

    ConditionPtr why;
    std::shared_ptr<const Scores> scores;

    bool ended() const { return phase == api::Phase::Succeeded || phase == api::Phase::Failed; }
    api::ObjectKey key() const { return api::keyOf("", "Pod", ns, name); }
    bool isReady() const { return phase == api::Phase::Running && !terminating && !stuck && !starting; }
    /// Ready, or it would be but for its health or its start-up.
    bool hasStarted() const { return phase == api::Phase::Running && !terminating; }
    /// The PersistentVolumeClaim behind one of its volumes.
    Name claimOf(const api::ClaimedVolume& volume) const {
        return volume.ephemeral ? Name(fmt::format("{}-{}", name, volume.name)) : volume.claim;
    }
};

struct Claim {
    Name ns;
    Name name;
    std::shared_ptr<const api::ClaimSpec> spec;
    Name claimTemplate;
    api::Labels labels;
    bool exists = true;
    bool deleting = false;
    PodId madeFor; ///< It goes when this pod ends.
    GroupId group; ///< It keeps its devices for this group, whatever becomes of the pods.

    std::shared_ptr<const Allocation> allocation;
    std::vector<PodId> users; ///< In order of id.
    int otherUsers = 0;       ///< Consumers that the input does not hold.

    bool isUsed() const { return !users.empty() || otherUsers > 0; }
};

/// What a queue has admitted a workload with.
struct Grant;

struct Workload {
    WorkloadId id;
    api::ObjectPtr object; ///< An api::Workload; a bare pod; or only the name of a kind that is not modelled.
    WorkloadId owner;
    WorkloadId root;
    api::Timing timing;
    std::vector<WorkloadId> children;
    std::vector<api::ObjectKey> dependents; ///< The other objects that go with it, such as its PodGroup.
    std::vector<PodId> pods;                ///< Its own that have not ended, in order of id.

    // Its controller writes these.
    int wanted = 0; ///< Of its own pods.
    ConditionPtr blocked;
    std::optional<api::Phase> outcome;
    bool deleted = false;
    bool hasBeenRefused = false;
    int groupsDeleted = 0; ///< How often it has started over with a new PodGroup.

    // These are kept for the outermost only.
    ConditionPtr withheld; ///< Set while a queue keeps it from having pods.
    std::shared_ptr<const Grant> grant;
    std::int64_t submission = 0; ///< Its place in the input, which settles the order of pods made at one instant.
    Time submittedAt{0};
    Time waitingSince{0};
    Duration waitedBefore{0};       ///< What a cluster recorded of its wait, before the run began.
    Duration sleptBefore{0};        ///< How long it wanted no pods, before it first did.
    std::optional<Time> startedAt;  ///< When its first pod did.
    std::optional<Time> admittedAt; ///< When it first had all that it wanted.
    Duration workLost{0};
    double gpuSecondsLost = 0;

    /// From its submission to its first having all its pods, or else to `now`.
    Duration waitBy(Time now) const { return waitedBefore + admittedAt.value_or(now) - submittedAt - sleptBefore; }
    bool isBarePod() const { return object->key.kind == "Pod" && object->key.group.empty(); }
};

/// Pods that are scheduled together, or for a composite, groups that are. It is there from its first mention.
struct Group {
    /// An External one is the business of a scheduler other than kube-scheduler.
    enum class Kind : std::uint8_t { Pods, Composite, FromTemplate, Coscheduling, External };

    struct Condition {
        bool status = false;
        Name reason;
        std::string message;
    };

    GroupId id;
    Kind kind = Kind::Pods;
    Name ns;
    Name name;
    Name apiGroup; ///< Of an External one.
    /// Null until it exists. The kinds that are not PodGroups have one made from their own object.
    std::shared_ptr<const api::PodGroup> object;
    api::GroupLink link; ///< For FromTemplate.
    Time createdAt{0};
    bool deleting = false;

    GroupId parent;
    std::vector<GroupId> children;
    std::vector<PodId> members;  ///< Those that have not ended, in order of id.
    std::vector<ClaimId> claims; ///< As in its policy.

    std::optional<Condition> scheduled;
    int fit = 0; ///< Members or children that had room when it was last tried, those placed included.
    Name domain; ///< Where it was tried with that result.
    Name phase;  ///< Of an External one, as its scheduler has it.
    Name queue;  ///< The same.
    std::optional<PlacedByFirstPods> earlyChoice; ///< Set if all its pods together would have gone elsewhere.

    bool isNative() const { return kind < Kind::Coscheduling; }
};

} // namespace stowage::cluster
