#pragma once

#include "engine/core/result.hpp"

#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace stowage::api {

constexpr int kOldestMinor = 34;
constexpr int kNewestMinor = 37;

/// The minor number of `1.36`, `v1.36` or `v1.36.2`, if that release is modelled.
Result<int> parseKubernetesVersion(std::string_view text);

/// The feature gates that change what Stowage does.
enum class Gate : std::uint8_t {
    DRAAdminAccess,
    DRAPrioritizedList,
    DRAPartitionableDevices,
    DRAConsumableCapacity,
    DRADeviceTaints,
    DRADeviceTaintRules,
    DRAExtendedResource,
    DRADeviceBindingConditions,
    DRAFractionalCapacityRange,
    DRAListTypeAttributes,
    DRAWorkloadResourceClaims,
    PodLevelResources,
    NodeDeclaredFeatures,
    MaxUnavailableStatefulSet,
    TaintTolerationComparisonOperators,
    GenericWorkload,
    GangScheduling,
    WorkloadAwarePreemption,
    TopologyAwareWorkloadScheduling,
    WorkloadWithJob,
    CompositePodGroup,
    PodGroupPreemptionPolicy,
    // Volcano's.
    NamespaceQueue,
    UnschedulableJobCache,
    Count,
};

struct GateFacts {
    Gate gate;
    std::string_view name;
    int since;       ///< The first minor release that has it.
    int until;       ///< The last.
    int defaultFrom; ///< The first in which it is on by default.
    std::vector<Gate> needs;
    int lockedFrom = kNewestMinor + 1; ///< From then on no component starts with it off.
};

/// What some releases do and others do not, whatever their gates. Each has its releases, and its words, in release.cpp.
enum class Trait : std::uint8_t {
    SkipsBadPools,
    KeepsCountersApart,
    GatesTaintRules,
    ScoresDevices,
    InitContainersReuseDevices,
    QuotaJoinsClaimsAndCounts,
    EvictionWantsItsEffect,
    EvictsFromWithdrawnDevices,
    BareRuleTaintsAll,
    ShrinksAtThreshold,
    AutoscalerLoopsAtOnce,
    KnowsOneNodeFeature,
    DistinctFromLastOnly,
    ConstraintsIgnoreLists,
    ScoresChangeInBalance,
    ScoresAllocatedClaims,
    AllWantsEveryShare,
    ErrorsNameTheirSubject,
    DraSpeaksAtPostFilter,
    PreemptorNamesItsNode,
    GangsHoldAtPermit,
    GroupNeedsItsTemplate,
    InfersGangOfJob,
    MembersRankAsGroups,
    GroupsBringGangs,
    RetriesGroupsByBackOff,
    QueuesGroupsWhole,
    GroupCycleCounts,
    GroupsShareOnePriority,
    GroupPreemptionNominates,
    QuorumCanChange,
    // Defects, which Stowage does not imitate.
    ChecksWrongDevicesCapacity,
    GivesOneShareTwice,
    IgnoresDistinctValues,
    LeaksCountersInSearch,
    MixesUpAllInAlternatives,
    FailsToScoreAllocatedClaim,
    CrashesBalancingDevices,
    ForgetsOlderClass,
    AdminAccessBlocksNextClaim,
    GivesOutHeldDevice,
    BindsAwayFromGroupClaim,
    ClearsRoomForFailedChild,
    RefusesGroupOfPatientJob,
    FailsCycleWithNoMember,
    KeepsIdleGroupClaim,
    Count,
};

struct TraitFacts {
    Trait trait;
    int since;
    int until;
    std::string_view words; ///< They follow "Kubernetes 1.37".
};

const TraitFacts& factsOf(Trait trait);

const std::vector<GateFacts>& allGates();
const GateFacts& factsOf(Gate gate);
std::optional<Gate> findGate(std::string_view name);

/// The `apiVersion` of a release's Workload and PodGroup.
std::string_view groupApiVersion(int minor);

/// A version of Kubernetes, and how its gates stand.
class Release {
public:
    /// With that version's defaults.
    explicit Release(int minor = kNewestMinor);

    int minor() const { return m_minor; }
    bool offers(Gate gate) const;
    bool has(Gate gate) const { return m_on[static_cast<std::size_t>(gate)]; }
    void set(Gate gate, bool on) { m_on[static_cast<std::size_t>(gate)] = on; }

    bool locks(Gate gate) const { return m_minor >= factsOf(gate).lockedFrom; }
    bool does(Trait trait) const { return m_traits[static_cast<std::size_t>(trait)]; }

    bool enforcesGangs() const {
        return has(does(Trait::GroupsBringGangs) ? Gate::GenericWorkload : Gate::GangScheduling);
    }
    bool preemptsForGroups() const {
        return has(does(Trait::GroupsBringGangs) ? Gate::GenericWorkload : Gate::WorkloadAwarePreemption);
    }
    bool appliesTaintRules() const {
        return has(Gate::DRADeviceTaints) && (!does(Trait::GatesTaintRules) || has(Gate::DRADeviceTaintRules));
    }

    bool operator==(const Release&) const = default;

private:
    int m_minor;
    std::bitset<static_cast<std::size_t>(Gate::Count)> m_on;
    std::bitset<static_cast<std::size_t>(Trait::Count)> m_traits;
};

} // namespace stowage::api
