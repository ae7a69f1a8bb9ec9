#pragma once

#include "engine/api/cron.hpp"
#include "engine/api/operator_gang.hpp"
#include "engine/api/workloads.hpp"

/// The workloads that are built from Jobs, and those that an operator adds to a cluster.
namespace stowage::api {

/// How a cluster recorded that a workload ended.
struct RecordedEnd {
    Phase outcome = Phase::Succeeded;
    std::string message;
};

struct JobTemplate {
    Labels labels;
    Labels annotations;
    Timing timing;
    JobSpec spec;
};

struct CronJob : Workload {
    enum class Concurrency : std::uint8_t { Allow, Forbid, Replace };

    CronSchedule schedule;
    JobTemplate job;
    Concurrency concurrency = Concurrency::Allow;
    bool suspended = false;
    std::optional<Duration> startingDeadline;
    int successesKept = 3;
    int failuresKept = 1;

    PodSets podSets() const override; ///< Of one run.
    bool isSuspended() const override { return suspended; }
};

inline const Name kExclusiveJobTopology{"alpha.jobset.sigs.k8s.io/exclusive-topology"};

struct ReplicatedJob {
    struct Dependency {
        std::size_t on = 0;    ///< The position of an earlier one.
        bool complete = false; ///< Otherwise it need only be ready.
    };

    Name name;
    int replicas = 1;
    JobTemplate job;
    std::vector<Dependency> dependencies; ///< Those that `InOrder` implies too.
    bool isInOrder = false;
};

struct JobSetSpec {
    struct FailureRule {
        enum class Action : std::uint8_t { Fail, RestartAll, RestartAllFreely, RestartJob, RestartJobFreely };

        Action action = Action::RestartAll;
        std::vector<Name> reasons; ///< None stands for all, here and in the lists of targets.
        std::vector<Name> targets;
    };

    std::vector<ReplicatedJob> jobs;
    bool suspended = false;
    bool succeedsWithAny = false;
    std::vector<Name> successTargets;
    bool hasFailurePolicy = false;
    int maxRestarts = 0;
    bool blockingRestart = false;
    std::vector<FailureRule> failureRules;

    PodSets podSets() const;
};

struct JobSet : Workload {
    JobSetSpec spec;
    int restarts = 0;
    int countedRestarts = 0;
    std::optional<RecordedEnd> end;

    PodSets podSets() const override { return spec.podSets(); }
    bool hasEnded() const override { return end.has_value(); }
    bool isSuspended() const override { return spec.suspended; }
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

struct LeaderWorkerSet : Workload {
    enum class Restart : std::uint8_t { Group, GroupAfterStart, Pod };

    /// Both have the revision of the whole group.
    PodTemplate leader;
    PodTemplate worker;
    int replicas = 1;
    int size = 1;
    Restart restart = Restart::Group;
    bool waitsForLeader = false;
    int subGroupSize = 0;
    bool leaderInSubGroup = true;
    IntOrPercent maxUnavailable{1};
    IntOrPercent maxSurge{0};
    int partition = 0;
    OperatorGang gang; ///< Of each group.
    std::vector<std::shared_ptr<const PersistentVolumeClaim>> volumeTemplates;

    PodSets podSets() const override;
    int groups() const override { return replicas; }
    std::optional<int> scale() const override { return replicas; }
    std::shared_ptr<Workload> withScale(int count) const override;
};

/// What PyTorchJob and MPIJob share.
struct KubeflowJob : Workload {
    struct Role {
        int replicas = 0;
        PodTemplate pod;
        bool replacesFailed = false; ///< `restartPolicy: ExitCode`
    };

    Role chief; ///< The master, or the launcher.
    Role worker;
    OperatorGang gang;
    bool suspended = false;
    std::optional<Duration> activeDeadline;
    /// How long the pods that are left outlive the job; not set if they stay.
    std::optional<Duration> cleanUpAfter;
    std::optional<RecordedEnd> end;

    bool hasEnded() const override { return end.has_value(); }
    bool isSuspended() const override { return suspended; }

protected:
    PodSets podSetsLedBy(Name chiefName) const;
};

struct PyTorchJob : KubeflowJob {
    bool elastic = false;
    std::optional<int> leastPods; ///< Of an elastic one.

    PodSets podSets() const override;
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

struct MpiJob : KubeflowJob {
    bool waitsForWorkers = false;
    int backoffLimit = 6;

    PodSets podSets() const override;
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

/// Also a ClusterTrainingRuntime, which has no namespace.
struct TrainingRuntime : Object {
    Labels setLabels;
    Labels setAnnotations;
    JobSetSpec set;
    std::optional<int> nodes;
    bool launcherIsNode = false;
    std::optional<OperatorGang> gang;
};

struct TrainJob : Workload {
    /// Merged into the pod template of one of the runtime's replicated jobs.
    struct Patch {
        Name job;
        Labels labels;
        Labels annotations;
        PodSpec spec; ///< Only its selectors, affinities, tolerations, gates and volumes.
        std::optional<Duration> gracePeriod;
    };

    Name runtime;
    bool runtimeIsNamespaced = false;
    Labels setLabels;
    Labels setAnnotations;
    std::optional<int> nodes;
    std::optional<ResourceRequirements> resourcesPerNode;
    Name image;
    std::vector<Patch> patches;
    bool suspended = false;
    std::optional<Duration> activeDeadline;
    std::optional<RecordedEnd> end;

    PodSets podSets() const override { return {}; }
    std::optional<ObjectKey> templateSource() const override;
    PodSets podSetsFrom(const Object& source) const override;
    bool hasEnded() const override { return end.has_value(); }
    bool isSuspended() const override { return suspended; }
    std::shared_ptr<Workload> withSuspension(bool value) const override;
    /// Of the JobSet that it makes.
    JobSetSpec setSpecFrom(const TrainingRuntime& source) const;
};

struct RayClusterSpec {
    struct Group {
        Name name;
        int pods = 0;
        PodTemplate pod;
        int leastPods = 0; ///< What a gang waits for: under Ray's autoscaler, only the minimum.
        int minPods = 0;   ///< By `minReplicas` alone.
    };

    std::vector<Group> groups; ///< The head's comes first.
    bool suspended = false;
    OperatorGang gang;

    PodSets podSets() const;
};

struct RayCluster : Workload {
    RayClusterSpec spec;

    PodSets podSets() const override { return spec.podSets(); }
    bool isSuspended() const override { return spec.suspended; }
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

struct RayJob : Workload {
    RayClusterSpec cluster; ///< With no groups when it uses a cluster that exists.
    Name recordedCluster;
    std::optional<JobSpec> submitter;
    int backoffLimit = 0;
    bool suspended = false;
    std::optional<Duration> activeDeadline;
    /// How long its cluster outlives it; not set if that stays.
    std::optional<Duration> cleanUpAfter;
    std::optional<RecordedEnd> end;

    PodSets podSets() const override;
    bool hasEnded() const override { return end.has_value(); }
    bool isSuspended() const override { return suspended; }
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

struct RayService : Workload {
    RayClusterSpec cluster;
    /// Of all in its cluster that cannot change in place: first the head and the settings, then each group.
    std::vector<std::uint64_t> outline;
    bool upgrades = true;
    Duration deletionDelay = std::chrono::minutes(1);
    bool suspended = false;
    Name recordedActive;
    Name recordedPending;

    PodSets podSets() const override { return cluster.podSets(); }
    bool isSuspended() const override { return suspended; }
    std::shared_ptr<Workload> withSuspension(bool value) const override;
};

} // namespace stowage::api
