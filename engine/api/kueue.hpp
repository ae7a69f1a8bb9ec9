#pragma once

#include "engine/api/devices.hpp"
#include "engine/api/pod.hpp"

#include <map>

/// Kueue's objects. Both API versions decode to these.
namespace stowage::api::kueue {

inline const Name kGroup{"kueue.x-k8s.io"};
inline const Name kConfigurationGroup{"config.kueue.x-k8s.io"};
inline const Name kQueueLabel{"kueue.x-k8s.io/queue-name"};
/// On a pod that Kueue has let go: the Workload whose quota it runs on.
inline const Name kWorkloadAnnotation{"kueue.x-k8s.io/workload"};

struct ResourceFlavor : Object {
    Labels nodeLabels;
    std::vector<Taint> nodeTaints;
    std::vector<Toleration> tolerations;
    Name topology;
};

struct Topology : Object {
    std::vector<Name> levels; ///< Node labels, widest first.
};

struct ResourceQuota {
    Name resource;
    Quantity nominal;
    std::optional<Quantity> borrowingLimit;
    std::optional<Quantity> lendingLimit;
};

struct FlavorQuota {
    Name flavor;
    std::vector<ResourceQuota> resources;
};

struct ResourceGroup {
    std::vector<Name> covered;
    std::vector<FlavorQuota> flavors;
};

/// What a ClusterQueue and a Cohort share.
struct QuotaHolder : Object {
    Name parent;
    std::vector<ResourceGroup> groups;
    double weight = 1;
};

struct Cohort : QuotaHolder {};

enum class StopPolicy : std::uint8_t { None, Hold, HoldAndDrain };
enum class Victims : std::uint8_t { Never, LowerPriority, LowerOrNewerEqualPriority, Any };

struct ClusterQueue : QuotaHolder {
    struct Check {
        Name name;
        std::vector<Name> flavors; ///< None stands for all.
    };

    std::optional<LabelSelector> namespaces;
    bool strict = false;
    StopPolicy stop = StopPolicy::None;
    bool searchesPastBorrowing = false;
    bool searchesPastPreemption = true;
    bool prefersPreemption = false;
    Victims withinQueue = Victims::Never;
    Victims withinCohort = Victims::Never;
    bool preemptsWhileBorrowing = false;
    std::optional<std::int64_t> maxPriorityThreshold;
    std::vector<Check> checks;
    bool ordersByUsage = false; ///< `UsageBasedAdmissionFairSharing`
};

struct LocalQueue : Object {
    Name clusterQueue;
    StopPolicy stop = StopPolicy::None;
    double weight = 1;
};

struct WorkloadPriorityClass : Object {
    int value = 0;
};

struct AdmissionCheck : Object {
    bool provisions = false;
    Name config;
};

struct Backoff {
    std::optional<int> limit;
    Duration base = std::chrono::seconds(60);
    Duration most = std::chrono::seconds(3600);

    /// The wait before the n-th retry.
    Duration before(int retry) const {
        Duration wait = base;
        for (int n = 1; n < std::min(retry, 64) && wait < most; ++n) wait *= 2;
        return std::min(wait, most);
    }
};

struct ProvisioningRequestConfig : Object {
    Name provisioningClass;
    std::vector<Name> managedResources;
    bool noRetry = false;
    Backoff retries{3, std::chrono::seconds(60), std::chrono::seconds(1800)};
};

/// What a request for one resource is charged as.
struct Transformation {
    bool replaces = false;
    Name multiplier;
    ResourceList outputs; ///< For each unit of the request.
};

/// What the devices of a class are charged as.
struct DeviceMapping {
    struct Source {
        bool isCounter = false; ///< Or else a capacity.
        Name name;
        Name driver;
        std::vector<SelectorPtr> selectors;
    };

    Name resource;
    std::vector<Source> sources; ///< With none, each device counts as 1.
};

struct Configuration : Object {
    struct PodsReady {
        Duration timeout = std::chrono::minutes(30);
        Duration recoveryTimeout = std::chrono::minutes(30); ///< Zero for none.
        bool blocksAdmission = false;
        bool keepsAge = false; ///< `timestamp: Creation`
        Backoff requeues;
    };

    struct UsageSharing {
        Duration halfLife{0};
        Duration interval = std::chrono::minutes(5);
        std::vector<std::pair<Name, double>> weights;
    };

    enum class Strategy : std::uint8_t { FinalShare, InitialShare };

    std::optional<PodsReady> podsReady;
    std::vector<Strategy> fairStrategies; ///< Empty without fair sharing.
    std::optional<UsageSharing> usageSharing;
    std::map<Name, DeviceMapping> deviceMappings;   ///< By DeviceClass.
    std::map<Name, Transformation> transformations; ///< By the resource that is requested.
    std::vector<Name> excludedPrefixes;
    bool ignoresUncovered = false; ///< `quotaCheckStrategy: IgnoreUndeclared`

    bool managesUnlabelled = false;
    Name ownNamespace{"kueue-system"};
    std::optional<LabelSelector> namespaces;     ///< By default, all but kube-system and its own.
    std::optional<std::vector<Name>> frameworks; ///< By default, all.

    Configuration() : podsReady(PodsReady{}) {}
};

inline constexpr std::string_view kPodsReadyGate = "DisableWaitForPodsReady";
inline constexpr std::string_view kCapacityGate = "KueueDRAIntegrationConsumableCapacity";

/// Stands for `kPodsReadyGate`, where the Scenario or a flag sets it.
struct PodsReadyDisabled : Object {};

} // namespace stowage::api::kueue
