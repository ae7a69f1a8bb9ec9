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
    };
    static constexpr std::array<std::string_view, 14> kPluginNames{"priority",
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
                                                                   "group-topology-affinity"};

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
    int ancestorReclaimLevel = 0;
    bool limitsDevices = true;
    bool limitsDeviceCapacity = true;
    Packing binpack;
    Packing hyperNodePacking;
    bool packsOrdinaryPods = true;
    double tierFading = 0.8;
    int antiAffinityWeight = 1;
    FairShare fairShare;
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
