#pragma once

#include "engine/api/kueue_workload.hpp"
#include "engine/cluster/grant.hpp"
#include "engine/cluster/records.hpp"
#include "engine/controllers/kueue/quota_tree.hpp"

#include <algorithm>
#include <set>

namespace stowage::controllers::kueue {

constexpr std::string_view kTitle = "Kueue";

using WorkloadRef = Id<struct WorkloadTag>;

struct Role : api::PodSet {
    std::shared_ptr<const cluster::PodShape> onlyShape; ///< In a group of plain pods, this tells its pods.
};

inline bool plays(const cluster::Pod& pod, const Role& role) {
    return role.onlyShape ? pod.shape == role.onlyShape : pod.labels.includes(role.marks);
}

inline const Name kSliceSize("kueue.x-k8s.io/podset-slice-size");

struct TopologyRequest {
    enum class Kind : std::uint8_t { None, Required, Preferred, Unconstrained };

    /// Each `size` pods share a domain of `level`.
    struct Slice {
        Name level;
        int size = 1;

        bool operator==(const Slice&) const = default;
    };

    Kind kind = Kind::None;
    Name level;
    std::vector<Slice> slices; ///< Each lies within the one before.
    Name group;

    bool operator==(const TopologyRequest&) const = default;
};

struct PodSet {
    Role role;
    std::shared_ptr<const cluster::PodShape> shape;
    cluster::Amounts charge; ///< For each pod.
    std::optional<int> minCount;
    TopologyRequest topology;
};

/// Room for some pods in one of a topology's lowest domains.
struct DomainAssignment {
    Name leaf;
    int count = 0;
    int taken = 0;
    api::Labels selector; ///< Empty until it is granted.
};

struct SetAssignment {
    int count = 0;
    std::vector<Name> flavors;
    Usage perPod;
    Name topologyFlavor;
    std::vector<DomainAssignment> domains;
};

struct Assignment {
    std::vector<SetAssignment> sets;
    Usage usage;

    /// Sets `usage` from the sets.
    void total();
};

/// `amount` times `count`, or just over any quota.
inline std::int64_t scaled(std::int64_t amount, int count) {
    return count > 0 && amount > kMostQuota / count ? kMostQuota + 1 : amount * count;
}

inline void Assignment::total() {
    usage.clear();
    if (!sets.empty()) usage.reserve(sets.front().perPod.size());
    for (const SetAssignment& set : sets)
        for (const auto& [slot, amount] : set.perPod) {
            auto sum = std::ranges::find(usage, slot, &Charge::slot);
            if (sum == usage.end()) sum = usage.insert(sum, {slot, 0});
            sum->amount += scaled(amount, set.count);
        }
}

/// A place in a queue: the least goes first.
struct Rank {
    std::int64_t negatedPriority = 0;
    Time since{0};
    std::int64_t storedAt = 0;
    std::int64_t submission = 0;
    WorkloadRef wl;

    auto operator<=>(const Rank&) const = default;
};

/// By pod set and resource group, where a search for a flavor that stopped early is to go on.
using NextFlavors = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

/// An admission check that has filed a ProvisioningRequest.
struct FiledRequest {
    std::vector<api::ObjectKey> objects; ///< Its templates, then itself.
    std::vector<std::size_t> sets;
    Name provisioningClass;
    api::kueue::Backoff retries;
};

struct Eviction {
    Name reason;
    std::string message;
    Duration wait{0};
    bool resetsAge = false;
    bool deactivates = false;
    cluster::Evicted::Ground ground = cluster::Evicted::Ground::Other;
};

/// One job, or one group of gated pods, that is admitted as a whole.
struct Workload {
    /// One that is Leaving has been evicted, and keeps its quota until its pods have stopped.
    enum class Stage : std::uint8_t { Parked, Queued, BackingOff, Reserved, Admitted, Leaving, Deactivated, Done };

    WorkloadRef id;
    Stage stage = Stage::Parked;
    Name name;
    api::ObjectPtr source;  ///< What names its queue, as the user wrote it.
    api::ObjectPtr written; ///< Its job, as Kueue last stored it. Null for gated pods.
    std::shared_ptr<const api::kueue::RecordedWorkload> record; ///< If it came in a snapshot.
    std::vector<cluster::WorkloadId> holders;                   ///< The workloads that wait while it does.
    std::set<cluster::PodId> pods;                              ///< Those that have not ended.
    int groupSize = 0; ///< For plain pods: how many must exist before it queues.

    api::NamespacedName localQueue;
    Name clusterQueue;
    std::optional<Branch> queue;
    Rank rank;
    std::size_t peers = 0;
    std::shared_ptr<const std::vector<PodSet>> sets;
    std::vector<int> counts; ///< Of each set, less what it has given back.
    cluster::ConditionPtr why;
    NextFlavors nextFlavors;
    std::string messageBeforeSkip;
    bool wasSetAside = false; ///< Only while Kueue's objects are read again.

    Assignment assignment;
    std::shared_ptr<const cluster::Grant> grant;
    std::int64_t reservation = 0; ///< Counts up over all Workloads. Those of a snapshot go by their times, below 0.
    std::vector<FiledRequest> requests;
    int failedRequests = 0;
    std::optional<int> parallelism;           ///< Of a Job that is admitted in part.
    std::shared_ptr<const Eviction> eviction; ///< While it is Leaving.

    Time admittedAt{0};
    std::optional<Time> evictedAt;
    Duration executed{0};
    int succeeded = 0;
    int requeues = 0;
    bool isReady = false;
    bool isRetriable = true;  ///< A group of plain pods waits for the replacements of those that fail.
    bool cameRunning = false; ///< It came with quota or with running pods, and is yet to be entered as admitted.

    std::int64_t priority() const { return -rank.negatedPriority; }
    bool holdsQuota() const { return stage >= Stage::Reserved && stage <= Stage::Leaving; }
    bool isGated() const { return !written; }
    bool isPlainGroup() const { return groupSize > 1; }
};

} // namespace stowage::controllers::kueue
