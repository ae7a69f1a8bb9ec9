#include "engine/api/release.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::api {

Result<int> parseKubernetesVersion(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(text.starts_with('v') ? 1 : 0), '.');
    const std::int64_t minor = parts.size() >= 2 && parts[0] == "1" ? parseInteger(parts[1]).value_or(0) : 0;
    if (minor < kOldestMinor || minor > kNewestMinor)
        return failure(
            fmt::format("\"{}\" is not a modelled version: 1.{} to 1.{} are", text, kOldestMinor, kNewestMinor));
    return static_cast<int>(minor);
}

const std::vector<GateFacts>& allGates() {
    using enum Gate;
    constexpr int kNone = kNewestMinor + 1;
    static const std::vector<GateFacts> gates{
        {DRAAdminAccess, "DRAAdminAccess", 34, 37, 34},
        {DRAPrioritizedList, "DRAPrioritizedList", 34, 37, 34},
        {DRAPartitionableDevices, "DRAPartitionableDevices", 34, 37, 36},
        {DRAConsumableCapacity, "DRAConsumableCapacity", 34, 37, 36},
        {DRADeviceTaints, "DRADeviceTaints", 34, 37, 36},
        {DRADeviceTaintRules, "DRADeviceTaintRules", 35, 37, 37, {DRADeviceTaints}},
        {DRAExtendedResource, "DRAExtendedResource", 34, 37, 36},
        {DRADeviceBindingConditions, "DRADeviceBindingConditions", 34, 37, 36},
        {DRAFractionalCapacityRange, "DRAFractionalCapacityRange", 37, 37, 37},
        {DRAListTypeAttributes, "DRAListTypeAttributes", 36, 37, kNone},
        {DRAWorkloadResourceClaims, "DRAWorkloadResourceClaims", 36, 37, kNone, {GenericWorkload}},
        {PodLevelResources, "PodLevelResources", 34, 37, 34},
        {TaintTolerationComparisonOperators, "TaintTolerationComparisonOperators", 35, 37, kNone},
        {GenericWorkload, "GenericWorkload", 35, 37, kNone},
        {GangScheduling, "GangScheduling", 35, 36, kNone, {GenericWorkload}},
        {WorkloadAwarePreemption, "WorkloadAwarePreemption", 36, 36, kNone, {GangScheduling}},
        {TopologyAwareWorkloadScheduling, "TopologyAwareWorkloadScheduling", 36, 37, kNone, {GenericWorkload}},
        {WorkloadWithJob, "WorkloadWithJob", 36, 37, kNone, {GenericWorkload}},
        {CompositePodGroup, "CompositePodGroup", 37, 37, kNone, {GenericWorkload, TopologyAwareWorkloadScheduling}},
        {PodGroupPreemptionPolicy, "PodGroupPreemptionPolicy", 37, 37, kNone, {GenericWorkload}},
        {NamespaceQueue, "NamespaceQueue", 34, 37, kNone},
        {UnschedulableJobCache, "UnschedulableJobCache", 34, 37, kNone},
    };
    return gates;
}

const GateFacts& factsOf(Gate gate) {
    return *std::ranges::find(allGates(), gate, &GateFacts::gate);
}

std::optional<Gate> findGate(std::string_view name) {
    const auto found = std::ranges::find(allGates(), name, &GateFacts::name);
    return found == allGates().end() ? std::nullopt : std::optional(found->gate);
}

Release::Release(int minor) : m_minor(minor) {
    for (const GateFacts& facts : allGates()) set(facts.gate, minor >= facts.defaultFrom);
}

bool Release::offers(Gate gate) const {
    return m_minor >= factsOf(gate).since && m_minor <= factsOf(gate).until;
}

} // namespace stowage::api
