#pragma once

#include "engine/api/gangs.hpp"
#include "engine/api/storage.hpp"

#include <algorithm>

namespace stowage::api {

/// An object whose controller makes pods, or other workloads.
struct Workload : Object {
    virtual std::vector<const PodTemplate*> podTemplates() const = 0;
};

struct ReplicatedWorkload : Workload {
    LabelSelector selector;
    PodTemplate pod;

    std::vector<const PodTemplate*> podTemplates() const override { return {&pod}; }
};

/// Also a ReplicationController.
struct ReplicaSet : ReplicatedWorkload {
    int replicas = 1;
};

struct Deployment : ReplicatedWorkload {
    int replicas = 1;
    bool recreate = false;
    bool paused = false;
    IntOrPercent maxSurge{25, true};
    IntOrPercent maxUnavailable{25, true};
    Duration minReady{0};
};

struct StatefulSet : ReplicatedWorkload {
    int replicas = 1;
    int firstOrdinal = 0;
    bool parallel = false;
    bool rolling = true;
    int partition = 0;
    std::vector<std::shared_ptr<const PersistentVolumeClaim>> volumeTemplates;
};

struct DaemonSet : ReplicatedWorkload {
    bool rolling = true;
    IntOrPercent maxUnavailable{1};
    IntOrPercent maxSurge{0};
};

struct PodFailureRule {
    enum class Action : std::uint8_t { Count, Ignore, FailIndex, FailJob };

    Action action = Action::Count;
    bool onDisruption = false; ///< It names the `DisruptionTarget` condition.
    bool onKill = false;       ///< It takes the exit code of a container that was told to stop.
};

struct JobSpec {
    PodTemplate pod;
    int parallelism = 1;
    std::optional<int> completions = 1;
    bool indexed = false;
    bool suspended = false;
    int backoffLimit = 6;
    std::optional<int> backoffLimitPerIndex;
    std::optional<int> maxFailedIndexes;
    std::vector<PodFailureRule> failureRules;
    bool replacesTerminating = true; ///< `podReplacementPolicy: TerminatingOrFailed`
    std::optional<Duration> activeDeadline;
    std::optional<GroupPolicy> scheduling;

    int podsAtOnce() const { return std::min(parallelism, completions.value_or(parallelism)); }
};

struct Job : Workload {
    /// What a cluster recorded.
    struct Status {
        int succeeded = 0;
        int failed = 0;
        std::vector<std::pair<int, int>> completedIndexes; ///< First and last of each run.
        bool isRecorded = false;
        std::optional<Phase> outcome;
        std::string message;
    };

    JobSpec spec;
    Status status;

    std::vector<const PodTemplate*> podTemplates() const override { return {&spec.pod}; }
};

/// `workload.k8s.io` PodGroup: an Indexed Job and a gang, from the template of an ArticleWorkload.
struct ArticleGroup : Workload {
    Name workload;
    int replicas = 1;
    GroupPolicy policy;

    std::vector<const PodTemplate*> podTemplates() const override { return {}; }
};

} // namespace stowage::api
