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
};

const std::vector<GateFacts>& allGates();
const GateFacts& factsOf(Gate gate);
std::optional<Gate> findGate(std::string_view name);

/// A version of Kubernetes, and how its gates stand.
class Release {
public:
    /// With that version's defaults.
    explicit Release(int minor = kNewestMinor);

    int minor() const { return m_minor; }
    bool offers(Gate gate) const;
    bool has(Gate gate) const { return m_on[static_cast<std::size_t>(gate)]; }
    void set(Gate gate, bool on) { m_on[static_cast<std::size_t>(gate)] = on; }

    /// 1.37 folded these two gates into GenericWorkload, and 1.34 had taint rules under DRADeviceTaints.
    bool enforcesGangs() const { return has(m_minor >= 37 ? Gate::GenericWorkload : Gate::GangScheduling); }
    bool preemptsForGroups() const {
        return has(m_minor >= 37 ? Gate::GenericWorkload : Gate::WorkloadAwarePreemption);
    }
    bool appliesTaintRules() const {
        return has(Gate::DRADeviceTaints) && (m_minor == 34 || has(Gate::DRADeviceTaintRules));
    }

    bool operator==(const Release&) const = default;

private:
    int m_minor;
    std::bitset<static_cast<std::size_t>(Gate::Count)> m_on;
};

} // namespace stowage::api
