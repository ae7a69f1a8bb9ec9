#pragma once

#include "engine/api/pod.hpp"

namespace stowage::api {

/// What a PodGroup, a CompositePodGroup, a template of either and a Job's `scheduling` have in common.
struct GroupPolicy {
    bool gang = false;
    int minCount = 0; ///< Pods, or child groups. On a Job 0 follows its parallelism.
    Name topologyKey;
    bool disruptedWhole = false;
    Name priorityClass;
    std::optional<int> priority;
    std::optional<bool> mayPreempt;
    std::vector<ClaimReference> claims;

    int quorum() const { return gang ? minCount : 1; }
    bool operator==(const GroupPolicy&) const = default;
};

/// `scheduling.k8s.io` PodGroup and CompositePodGroup, and the PodGroup of the Coscheduling plugin.
struct PodGroup : Object {
    bool composite = false;
    GroupPolicy policy;
    Name parent;
    Name workload;
    Name templateName;
    Labels generatedClaims;
    bool recordedScheduled = false;
    ResourceList minResources;       ///< Coscheduling's.
    std::optional<Duration> timeout; ///< Coscheduling's.
};

/// `scheduling.k8s.io` Workload. Only 1.35's scheduler reads it; later it is a template for others to copy.
struct SchedulingWorkload : Object {
    struct Template {
        Name name;
        GroupPolicy policy;
        bool composite = false;
    };
    std::vector<Template> templates;
};

/// `workload.k8s.io` Workload, which only articles have. Its PodGroup is an ArticleGroup.
struct ArticleWorkload : Object {
    PodTemplate pod;
};

} // namespace stowage::api
