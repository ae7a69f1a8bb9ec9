#pragma once

#include "engine/api/scheduler_config.hpp"

#include <bitset>
#include <map>

namespace stowage::api {

/// The ConfigMap of Volcano's scheduler, with the arguments of its plugins read.
struct VolcanoConfig : Object {
    enum class Action : std::uint8_t { Enqueue, Allocate, Backfill, Preempt, Reclaim };
    enum class Plugin : std::uint8_t {
        Priority,
        Gang,
        Conformance,
        Overcommit,
        Drf,
        Sla,
        Predicates,
        NodeOrder,
        Binpack,
        Proportion,
        Capacity,
        FairShare,
        NetworkTopology,
        GroupAffinity,
        NodeGroup,
        StrategyFit,
        ResourceQuota,
        Pdb,
    };
    static constexpr std::array<std::string_view, 18> kPluginNames{"priority",
                                                                   "gang",
                                                                   "conformance",
                                                                   "overcommit",
                                                                   "drf",
                                                                   "sla",
                                                                   "predicates",
                                                                   "nodeorder",
                                                                   "binpack",
                                                                   "proportion",
                                                                   "capacity",
                                                                   "fairshare",
                                                                   "network-topology-aware",
                                                                   "group-topology-affinity",
                                                                   "nodegroup",
                                                                   "resource-strategy-fit",
                                                                   "resourcequota",
                                                                   "pdb"};

    /// The questions that a plugin can be told to keep out of.
    enum class Hook : std::uint8_t {
        JobOrder,
        JobReady,
        JobPipelined,
        JobEnqueued,
        JobStarving,
        TaskOrder,
        QueueOrder,
        Preemptable,
        Reclaimable,
        Preemptive,
        Predicate,
        NodeOrder,
        Overused,
        Allocatable,
        HyperNodeOrder,
        HyperNodeGradient,
        SubJobReady,
        SubJobPipelined,
        SubJobOrder,
        Count,
    };

    struct Entry {
        Plugin plugin = Plugin::Priority;
        int tier = 0;
        std::bitset<static_cast<std::size_t>(Hook::Count)> silenced;
    };

    struct Packing {
        int weight = 1;
        std::vector<WeightedResource> resources;
    };

    struct FairShare {
        std::vector<Name> queues; ///< Empty for all.
        Name resource{"nvidia.com/gpu"};
        Labels resourceOfQueue;
        Duration halfLife = std::chrono::hours(4);
        bool gatesEnqueue = false;
        std::optional<NamespacedName> state; ///< The ConfigMap that it starts from.
    };

    struct NodeGroups {
        bool isStrict = true;
        bool ranksPreferred = false;
        bool inherits = false;
    };

    struct StrategyFit {
        struct Strategy {
            Name pattern; ///< A resource, or a prefix and `*`.
            bool packs = false;
            int weight = 1;
        };
        /// What a node keeps free for each idle unit of a resource.
        struct Proportion {
            Name resource;
            double cpus = 1;
            double gigabytes = 1;
        };

        int weight = 10;
        std::vector<Strategy> strategies;
        int scarceWeight = 0;
        std::vector<WeightedResource> scarce;
        std::vector<Proportion> proportions;
    };

    std::vector<Action> actions;
    std::vector<Entry> plugins; ///< In the order of the file.

    /// What `predicates` and `nodeorder` borrow from kube-scheduler. Resource fit is Volcano's own.
    SchedulerProfile profile;
    /// With NodeResourcesFit too, which stands for the books that only a session has.
    SchedulerProfile profileWithResources;
    int mostRequestedWeight = 0;
    double overcommitFactor = 1.2;
    std::optional<Duration> slaWait;
    bool hierarchical = false;
    bool hierarchicalDrf = false;
    bool cachesFitErrors = true; ///< In `allocate`.
    int ancestorReclaimLevel = 0;
    bool limitsDevices = true;
    bool limitsDeviceCapacity = true;
    Packing binpack;
    Packing hyperNodePacking;
    bool packsOrdinaryPods = true;
    double tierFading = 0.8;
    int antiAffinityWeight = 1;
    FairShare fairShare;
    NodeGroups nodeGroups;
    StrategyFit strategyFit;
};

/// What fairshare saved before its scheduler restarted.
struct FairShareState : Object {
    std::map<std::pair<Name, Name>, double> usage; ///< By queue and namespace, in thousandths.
};

/// What Volcano's Helm chart installs.
constexpr std::string_view kDefaultVolcanoConfig = R"(actions: "enqueue, allocate, backfill"
tiers:
- plugins:
  - name: priority
  - name: gang
    enablePreemptable: false
  - name: conformance
- plugins:
  - name: overcommit
  - name: drf
    enablePreemptable: false
  - name: predicates
  - name: proportion
  - name: nodeorder
  - name: binpack
)";

} // namespace stowage::api
