#pragma once

#include "engine/api/pod.hpp"

#include <array>
#include <optional>
#include <vector>

/// The kinds of the KAI scheduler, and what it reads of other objects.
namespace stowage::api::kai {

inline const Name kScheduler("kai-scheduler"), kRunAiScheduler("runai-scheduler");
inline const Name kApiGroup("scheduling.run.ai");
inline const Name kQueueLabel("kai.scheduler/queue"), kPreemptibilityLabel("kai.scheduler/preemptibility"),
    kGpuGroupLabel("runai-gpu-group");
inline const Name kGroupAnnotation("pod-group-name"), kMinMemberAnnotation("kai.scheduler/batch-min-member"),
    kTopologyAnnotation("kai.scheduler/topology"), kRequiredAnnotation("kai.scheduler/topology-required-placement"),
    kPreferredAnnotation("kai.scheduler/topology-preferred-placement");
inline const Name kDefaultQueue("default-queue"), kDefaultSubGroup("default");

inline bool isItsName(Name schedulerName) {
    return schedulerName == kScheduler || schedulerName == kRunAiScheduler;
}

/// The value of a PriorityClass that its chart installs.
std::optional<int> priorityInChart(Name priorityClass);
/// The partition of a node, a queue or a group; empty for the default one.
Name nodePoolOf(const Labels& labels);
/// Whether it is the pod that holds a GPU for those that share it.
bool isReservation(const Labels& labels);

/// Part of a GPU, or the same part of several.
struct Fraction {
    double share = 0;        ///< 0 if it asks by memory.
    std::int64_t memory = 0; ///< In MiB.
    int devices = 1;

    /// Of a card that has so many MiB.
    std::int64_t memoryOn(std::int64_t card) const;
    /// What a queue is charged for each such card.
    double shareOn(std::int64_t card) const;
};
/// Only KAI reads the annotations.
std::optional<Fraction> fractionAskedBy(const PodSpec& spec, const Labels& annotations);

struct Queue : Object {
    /// As written: -1 is no bound, CPU is in thousandths, and memory in millions of bytes.
    struct Terms {
        double quota = 0;
        double limit = 0;
        double weight = 0;
    };

    Name parent;
    int priority = 100;
    std::array<Terms, 3> resources; ///< In the order of kQueueResources.
    std::optional<Duration> preemptMinRuntime;
    std::optional<Duration> reclaimMinRuntime;
};
constexpr std::array<std::string_view, 3> kQueueResources{"cpu", "memory", "gpu"};

struct Placement {
    Name topology; ///< Empty if there is no constraint.
    Name required;
    Name preferred;
};

struct SubGroup {
    Name name;
    Name parentName;
    int minMember = 0;              ///< Of a leaf.
    std::optional<int> minSubGroup; ///< Of any other; by default all its children.
    Placement placement;

    // Set by arrangeTree.
    int parent = -1;
    int end = 1; ///< The position after its last descendant.
    std::vector<int> children;

    bool isLeaf() const { return children.empty(); }
    int least() const { return isLeaf() ? minMember : minSubGroup.value_or(static_cast<int>(children.size())); }
};
/// The root, and then each subgroup before its descendants. One that does not lead to the root is left out.
std::vector<SubGroup> arrangeTree(SubGroup root, const std::vector<SubGroup>& subGroups);

struct PodGroup : Object {
    Name queue;
    Name priorityClass;
    std::optional<bool> preemptible; ///< By default, if its priority is below 100.
    std::vector<SubGroup> tree;      ///< Without subgroups the root is the one leaf.
    bool marksUnschedulable = true;
    Duration preemptionDelay{0};
    std::optional<Duration> stalenessGrace; ///< kNever if it is never evicted for that.

    // What a cluster recorded, in seconds since 1970.
    std::int64_t startedAt = 0;
    std::int64_t staleSince = 0;
    std::int64_t evictedAt = 0;
};
/// Of a `stalenessGracePeriod`, which may be negative.
std::optional<Duration> parseStalenessGrace(std::string_view text);

struct Topology : Object {
    struct Level {
        Name label;
        Name alias;
    };
    std::vector<Level> levels; ///< Widest first.
};

/// A SchedulingShard: the settings of the scheduler of one node pool.
struct Shard : Object {
    enum class Action : std::uint8_t { Allocate, Consolidation, Reclaim, Preempt, StaleGangEviction };
    static constexpr std::string_view kActions = "allocate consolidation reclaim preempt stalegangeviction";

    /// How past usage is measured.
    struct Usage {
        Duration window = std::chrono::days(7);
        bool tumbles = false;
        std::int64_t firstWindowAt = 0; ///< In seconds since 1970.
        std::optional<Duration> halfLife;
        Duration fetchInterval = std::chrono::minutes(1);
    };

    Name pool;
    bool spreadsGpus = false;
    bool spreadsCpus = false;
    std::array<bool, 5> actions{true, true, true, true, true};
    Duration preemptMinRuntime{0};
    Duration reclaimMinRuntime{0};
    std::optional<Usage> usage;
    double kValue = 1;
    double saturationMultiplier = 1;
    int mostConsolidated = 16; ///< -1 for any number.
    Duration stalenessGrace = std::chrono::minutes(1);
    bool marksVictims = false; ///< With the condition `DisruptionTarget`.

    bool runs(Action action) const { return actions[static_cast<std::size_t>(action)]; }
};

} // namespace stowage::api::kai
