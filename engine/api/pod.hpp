#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"

namespace stowage::api {

struct ContainerPort {
    Name protocol;
    Name hostIp; ///< Empty for every address.
    int hostPort = 0;
    int containerPort = 0;

    bool operator==(const ContainerPort&) const = default;
};

struct Container {
    enum class Role : std::uint8_t { Init, Sidecar, Main };

    Name name;
    Name image;
    Role role = Role::Main;
    ResourceRequirements resources;
    std::vector<ContainerPort> ports;
};

struct PreferredNodeTerm {
    int weight = 0;
    NodeSelectorTerm term;

    bool operator==(const PreferredNodeTerm&) const = default;
};

struct NodeAffinity {
    std::optional<NodeSelector> required;
    std::vector<PreferredNodeTerm> preferred;

    bool operator==(const NodeAffinity&) const = default;
};

struct PodAffinityTerm {
    std::optional<LabelSelector> selector;
    std::vector<Name> namespaces;
    std::optional<LabelSelector> namespaceSelector;
    Name topologyKey;
    std::vector<Name> matchLabelKeys;
    std::vector<Name> mismatchLabelKeys;
    int weight = 0; ///< 0 when the term is required.

    bool required() const { return weight == 0; }
    bool operator==(const PodAffinityTerm&) const = default;
};

struct SpreadConstraint {
    Name topologyKey;
    int maxSkew = 1;
    bool required = true; ///< `DoNotSchedule`
    std::optional<LabelSelector> selector;
    int minDomains = 1;
    bool honoursNodeAffinity = true;
    bool honoursTaints = false;
    std::vector<Name> matchLabelKeys;

    bool operator==(const SpreadConstraint&) const = default;
};

/// An entry of `resourceClaims`: exactly one of `claim` and `claimTemplate` is set.
struct ClaimReference {
    Name name;
    Name claim;
    Name claimTemplate;

    bool operator==(const ClaimReference&) const = default;
};

struct PersistentVolumeClaim;

/// A volume that is backed by a claim. Other volumes have no bearing on placement.
struct ClaimedVolume {
    Name name;
    Name claim;
    std::shared_ptr<const PersistentVolumeClaim> ephemeral; ///< The template of a claim made for each pod.
};

/// `schedulingGroup`, or 1.35's `workloadRef`.
struct GroupLink {
    Name podGroup;
    Name workload;
    Name replicaKey;
};

enum class RestartPolicy : std::uint8_t { Always, OnFailure, Never };

struct PodSpec {
    std::vector<Container> containers; ///< Init containers and sidecars first, in their order.
    ResourceRequirements podResources;
    ResourceList overhead;
    Name runtimeClass;

    Name nodeName;
    Labels nodeSelector;
    NodeAffinity nodeAffinity;
    std::vector<PodAffinityTerm> affinity;
    std::vector<PodAffinityTerm> antiAffinity;
    std::vector<SpreadConstraint> spread;
    std::vector<Toleration> tolerations;
    bool hostNetwork = false;
    std::vector<Name> nodeFeatures; ///< What it uses that a kubelet has to declare.
    Name privileged;                ///< The first container that is.
    Labels hamiFlags;               ///< Set only in the pod of HAMi's own scheduler.

    Name schedulerName;
    std::vector<Name> schedulingGates;
    GroupLink group;
    Name priorityClass;
    std::optional<int> priority;
    std::optional<bool> mayPreempt; ///< `preemptionPolicy`

    std::vector<ClaimReference> claims;
    std::vector<ClaimedVolume> volumes;
    std::vector<Name> nodeDisks; ///< Its volumes that are a `hostPath`, or an `emptyDir` that is not in memory.
    Name emptyDir;               ///< The first of any medium, which a drain refuses to lose.
    RestartPolicy restartPolicy = RestartPolicy::Always;
    Duration gracePeriod = std::chrono::seconds(30);
    std::optional<Duration> activeDeadline;
};

struct PodTemplate {
    Labels labels;
    Labels annotations;
    Timing timing;
    std::shared_ptr<const PodSpec> spec;
    /// Equal for two templates exactly when a controller would not roll from one to the other.
    std::uint64_t revision = 0;
};

enum class Phase : std::uint8_t { Pending, Running, Succeeded, Failed };

constexpr std::string_view toString(Phase phase) {
    constexpr std::string_view kNames[] = {"Pending", "Running", "Succeeded", "Failed"};
    return kNames[static_cast<std::size_t>(phase)];
}

/// What a kubelet recorded about a container that waits, or has restarted.
struct ContainerState {
    Name container;
    Name waitsFor;   ///< `CrashLoopBackOff`; empty unless it waits.
    Name lastEnding; ///< `OOMKilled`
    int restarts = 0;
    bool isUnready = false;
};

/// An entry of `allocatedResourcesStatus` whose health is `Unhealthy`.
struct UnhealthyDevice {
    Name resource; ///< A plugin's, or `claim:NAME/REQUEST`.
    Name id;
};

/// What a cluster recorded about a pod.
struct PodStatus {
    Phase phase = Phase::Pending;
    Name reason;
    bool unschedulable = false;
    std::optional<std::string> message;
    std::int64_t startedAt = 0; ///< Seconds since 1970.
    Name nominatedNode;
    Labels generatedClaims; ///< From the name in `resourceClaims` to the claim made for it.
    Name extendedResourceClaim;
    std::vector<ContainerState> containers;
    std::vector<UnhealthyDevice> unhealthyDevices;
};

struct Pod : Object {
    std::shared_ptr<const PodSpec> spec;
    PodStatus status;
};

} // namespace stowage::api
