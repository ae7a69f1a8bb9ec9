#pragma once

#include "engine/api/pod.hpp"
#include "engine/api/release.hpp"

#include <array>

namespace stowage::api {

/// kube-scheduler's plugins. Filters run in this order.
enum class Plugin : std::uint8_t {
    SchedulingGates,
    NodeUnschedulable,
    NodeName,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    VolumeRestrictions,
    NodeVolumeLimits,
    VolumeBinding,
    VolumeZone,
    PodTopologySpread,
    InterPodAffinity,
    DynamicResources,
    NodeDeclaredFeatures,
    DefaultPreemption,
    NodeResourcesBalancedAllocation,
    ImageLocality,
    Coscheduling,
    WhatIfGpuPacking, ///< Stowage's own. No real scheduler has it.
};
constexpr std::array<std::string_view, 20> kPluginNames{"SchedulingGates",
                                                        "NodeUnschedulable",
                                                        "NodeName",
                                                        "TaintToleration",
                                                        "NodeAffinity",
                                                        "NodePorts",
                                                        "NodeResourcesFit",
                                                        "VolumeRestrictions",
                                                        "NodeVolumeLimits",
                                                        "VolumeBinding",
                                                        "VolumeZone",
                                                        "PodTopologySpread",
                                                        "InterPodAffinity",
                                                        "DynamicResources",
                                                        "NodeDeclaredFeatures",
                                                        "DefaultPreemption",
                                                        "NodeResourcesBalancedAllocation",
                                                        "ImageLocality",
                                                        "Coscheduling",
                                                        "WhatIfGpuPacking"};

constexpr std::string_view toString(Plugin plugin) {
    return kPluginNames[static_cast<std::size_t>(plugin)];
}

template <typename T>
struct PerPlugin {
    std::array<T, kPluginNames.size()> values{};

    const T& operator[](Plugin plugin) const { return values[static_cast<std::size_t>(plugin)]; }
    T& operator[](Plugin plugin) { return values[static_cast<std::size_t>(plugin)]; }
};

struct WeightedResource {
    Name name;
    int weight = 1;
};

struct FitScoring {
    enum class Strategy : std::uint8_t { LeastAllocated, MostAllocated, RequestedToCapacityRatio };
    struct Point {
        int utilization = 0;
        int score = 0; ///< 0 to 10.
    };

    Strategy strategy = Strategy::LeastAllocated;
    std::vector<WeightedResource> resources;
    std::vector<Point> shape;
};

struct PackingArguments;

struct SchedulerProfile {
    /// With upstream's default plugins, weights and arguments.
    SchedulerProfile();

    Name schedulerName;
    int percentageOfNodesToScore = 0; ///< 0 adapts to the cluster's size.
    PerPlugin<bool> enabled;          ///< At the point where it gates, filters or preempts.
    PerPlugin<int> weights;           ///< 0 when it does not score.
    bool deallocatesClaims = true;    ///< DynamicResources at PostFilter.

    bool servesCountsByDra = true; ///< An extended resource that a node lacks may come from a DeviceClass.
    bool heedsNominations = true;
    Name extender;                    ///< The one that it calls, if that is modelled.
    std::optional<Release> builtWith; ///< Set where its scorers do not follow the cluster's version.

    FitScoring fitScoring;
    std::vector<Name> ignoredResources;
    std::vector<Name> ignoredResourceGroups;
    std::vector<WeightedResource> balancedResources;
    NodeAffinity addedAffinity;
    int hardPodAffinityWeight = 1;
    bool ignorePreferredTermsOfExistingPods = false;
    bool systemDefaultSpread = true;
    std::vector<SpreadConstraint> defaultSpread;
    int minCandidateNodesPercentage = 10;
    int minCandidateNodesAbsolute = 100;
    Duration permitTimeout = std::chrono::seconds(60); ///< Coscheduling's.
    std::shared_ptr<const PackingArguments> packing;   ///< WhatIfGpuPacking's; null for its defaults.
};

/// What kube-scheduler runs when nothing configures it.
const SchedulerProfile& defaultProfile();
/// The one that GKE adds for its optimize-utilization autoscaling.
const SchedulerProfile& gkePackingProfile();

struct SchedulerConfiguration : Object {
    std::vector<SchedulerProfile> profiles;
};

} // namespace stowage::api
