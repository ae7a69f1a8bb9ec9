#pragma once

#include "engine/api/cron.hpp"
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

    std::vector<const PodTemplate*> podTemplates() const override { return {&job.spec.pod}; }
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

    std::vector<const PodTemplate*> podTemplates() const {
        std::vector<const PodTemplate*> templates;
        for (const ReplicatedJob& replicated : jobs) templates.push_back(&replicated.job.spec.pod);
        return templates;
    }
};

struct JobSet : Workload {
    JobSetSpec spec;
    int restarts = 0;
    int countedRestarts = 0;
    std::optional<RecordedEnd> end;

    std::vector<const PodTemplate*> podTemplates() const override { return spec.podTemplates(); }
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
    std::vector<std::shared_ptr<const PersistentVolumeClaim>> volumeTemplates;

    std::vector<const PodTemplate*> podTemplates() const override { return {&leader, &worker}; }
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
    bool suspended = false;
    std::optional<Duration> activeDeadline;
    /// How long the pods that are left outlive the job; not set if they stay.
    std::optional<Duration> cleanUpAfter;
    std::optional<RecordedEnd> end;

    std::vector<const PodTemplate*> podTemplates() const override {
        std::vector<const PodTemplate*> templates;
        for (const Role* role : {&chief, &worker})
            if (role->pod.spec) templates.push_back(&role->pod);
        return templates;
    }
};

struct PyTorchJob : KubeflowJob {
    bool elastic = false;
};

struct MpiJob : KubeflowJob {
    bool waitsForWorkers = false;
    int backoffLimit = 6;
};

/// Also a ClusterTrainingRuntime, which has no namespace.
struct TrainingRuntime : Object {
    Labels setLabels;
    Labels setAnnotations;
    JobSetSpec set;
    std::optional<int> nodes;
    bool launcherIsNode = false;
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

    std::vector<const PodTemplate*> podTemplates() const override { return {}; }
};

struct RayClusterSpec {
    struct Group {
        Name name;
        int pods = 0;
        PodTemplate pod;
    };

    std::vector<Group> groups; ///< The head's comes first.
    bool suspended = false;

    std::vector<const PodTemplate*> podTemplates() const {
        std::vector<const PodTemplate*> templates;
        for (const Group& group : groups) templates.push_back(&group.pod);
        return templates;
    }
};

struct RayCluster : Workload {
    RayClusterSpec spec;

    std::vector<const PodTemplate*> podTemplates() const override { return spec.podTemplates(); }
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

    std::vector<const PodTemplate*> podTemplates() const override {
        std::vector<const PodTemplate*> templates = cluster.podTemplates();
        if (submitter) templates.push_back(&submitter->pod);
        return templates;
    }
};

} // namespace stowage::api
