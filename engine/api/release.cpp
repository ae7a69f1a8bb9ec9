#include "engine/api/release.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::api {
namespace {

constexpr TraitFacts kTraits[] = {
    {Trait::SkipsBadPools, 35, 37, "skips a pool that is incomplete or invalid"},
    {Trait::KeepsCountersApart, 35, 37, "wants a pool's counters in a slice that has no devices"},
    {Trait::GatesTaintRules, 35, 37, "has a gate of its own for DeviceTaintRules"},
    {Trait::ScoresDevices, 35, 37, "scores firstAvailable, and the resources that DRA serves"},
    {Trait::InitContainersReuseDevices, 35, 37, "lets an init container use the devices of later containers"},
    {Trait::QuotaJoinsClaimsAndCounts, 35, 37, "charges a claim to the quota on its class's extended resources"},
    {Trait::EvictionWantsItsEffect, 35, 37, "evicts from a device unless the toleration names NoExecute"},
    {Trait::EvictsFromWithdrawnDevices, 35, 37, "evicts by a rule from a device that no slice lists"},
    {Trait::BareRuleTaintsAll, 34, 36, "keeps new pods off every device for a rule that has no selector"},
    {Trait::ShrinksAtThreshold, 35, 37, "has a Cluster Autoscaler that removes a node exactly at its threshold"},
    {Trait::AutoscalerLoopsAtOnce, 35, 37,
     "has a Cluster Autoscaler that looks at once when it has acted, or a pod is refused"},
    {Trait::KnowsOneNodeFeature, 35, 35, "filters on one declared feature, and names it"},
    {Trait::DistinctFromLastOnly, 35, 36, "holds a device distinct only from the last one of each request"},
    {Trait::ConstraintsIgnoreLists, 36, 36,
     "finds a list neither equal to nor distinct from the devices chosen before it"},
    {Trait::ScoresChangeInBalance, 36, 37, "scores what a pod does to a node's balance, not the balance"},
    {Trait::ScoresAllocatedClaims, 36, 37, "scores the alternatives of claims that are already allocated"},
    {Trait::AllWantsEveryShare, 37, 37, "fails a request for All if a shared device has too little left"},
    {Trait::ErrorsNameTheirSubject, 37, 37, "names the device of a CEL error, and the request that passes 32 devices"},
    {Trait::DraSpeaksAtPostFilter, 34, 36, "puts a word from DRA into every Pending message"},
    {Trait::PreemptorNamesItsNode, 37, 37, "says where a pod that preempts will go"},
    {Trait::GangsHoldAtPermit, 35, 35, "places a gang pod by pod, each holding its node at Permit"},
    {Trait::GroupNeedsItsTemplate, 36, 36, "refuses a PodGroup whose template does not exist"},
    {Trait::InfersGangOfJob, 36, 36, "makes a gang of an Indexed Job that runs all at once"},
    {Trait::MembersRankAsGroups, 36, 36, "ranks any victim that has a group as a group"},
    {Trait::GroupsBringGangs, 37, 37, "has gangs, and their preemption, under GenericWorkload"},
    {Trait::RetriesGroupsByBackOff, 36, 37, "retries a waiting group after its back-off, and on no event"},
    {Trait::QueuesGroupsWhole, 37, 37, "queues a tree of groups as one, which any of its pods can hold up"},
    {Trait::GroupCycleCounts, 37, 37, "stops a group's cycle once the quorum is out of reach, and gives the counts"},
    {Trait::GroupsShareOnePriority, 37, 37, "gives every pod of a tree the root's priority and disruption mode"},
    {Trait::GroupPreemptionNominates, 37, 37, "promises a group that preempts the nodes that it found"},
    {Trait::QuorumCanChange, 37, 37, "lets minCount be updated"},

    {Trait::ChecksWrongDevicesCapacity, 34, 34,
     "also checks a share against the capacity of another device of the slice, and can refuse it or crash"},
    {Trait::GivesOneShareTwice, 34, 35, "can give one shared device twice to a request for several"},
    {Trait::IgnoresDistinctValues, 34, 34, "lets devices with equal values pass distinctAttribute"},
    {Trait::LeaksCountersInSearch, 34, 35, "can fail a constraint over partitions although there is a solution"},
    {Trait::MixesUpAllInAlternatives, 34, 35, "mixes All in a later alternative up with the first alternative"},
    {Trait::FailsToScoreAllocatedClaim, 35, 35,
     "can give a SchedulerError to a pod that lists an allocated claim before a new one"},
    {Trait::CrashesBalancingDevices, 35, 37,
     "can crash its scheduler when BalancedAllocation weighs a resource that DRA serves"},
    {Trait::ForgetsOlderClass, 35, 37,
     "does not give this extended resource back to the older class until its scheduler restarts"},
    {Trait::AdminAccessBlocksNextClaim, 34, 37,
     "does not give a pod's later claim a device to which its earlier one has admin access"},
    {Trait::GivesOutHeldDevice, 34, 37,
     "gives out whole a device that is no longer shared, while shares of it are held"},
    {Trait::BindsAwayFromGroupClaim, 36, 36,
     "can bind part of a gang, and away from its claim, if the claim's devices belong to one node"},
    {Trait::ClearsRoomForFailedChild, 37, 37, "also evicts for the pods of a child group that falls short"},
    {Trait::RefusesGroupOfPatientJob, 37, 37,
     "refuses the PodGroup of a Job whose class never preempts, so that the Job gets no pods"},
    {Trait::FailsCycleWithNoMember, 37, 37, "can end a cycle that tries none of a group's pods in a SchedulerError"},
    {Trait::KeepsIdleGroupClaim, 37, 37, "can leave the devices of a waiting group's claim allocated"},
};
static_assert(std::size(kTraits) == static_cast<std::size_t>(Trait::Count));

} // namespace

const TraitFacts& factsOf(Trait trait) {
    return *std::ranges::find(kTraits, trait, &TraitFacts::trait);
}

std::string_view groupApiVersion(int minor) {
    return minor >= 37   ? "scheduling.k8s.io/v1beta1"
           : minor == 36 ? "scheduling.k8s.io/v1alpha2"
                         : "scheduling.k8s.io/v1alpha1";
}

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
        {DRAAdminAccess, "DRAAdminAccess", 34, 37, 34, {}, 36},
        {DRAPrioritizedList, "DRAPrioritizedList", 34, 37, 34, {}, 37},
        {DRAPartitionableDevices, "DRAPartitionableDevices", 34, 37, 36},
        {DRAConsumableCapacity, "DRAConsumableCapacity", 34, 37, 36},
        {DRADeviceTaints, "DRADeviceTaints", 34, 37, 36},
        {DRADeviceTaintRules, "DRADeviceTaintRules", 35, 37, 37, {DRADeviceTaints}},
        {DRAExtendedResource, "DRAExtendedResource", 34, 37, 36, {}, 37},
        {DRADeviceBindingConditions, "DRADeviceBindingConditions", 34, 37, 36},
        {DRAFractionalCapacityRange, "DRAFractionalCapacityRange", 37, 37, kNone},
        {DRAListTypeAttributes, "DRAListTypeAttributes", 36, 37, kNone},
        {DRAWorkloadResourceClaims, "DRAWorkloadResourceClaims", 36, 37, kNone, {GenericWorkload}},
        {PodLevelResources, "PodLevelResources", 34, 37, 34},
        {NodeDeclaredFeatures, "NodeDeclaredFeatures", 35, 37, 36, {}, 37},
        {MaxUnavailableStatefulSet, "MaxUnavailableStatefulSet", 34, 37, 37},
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
    for (const TraitFacts& facts : kTraits)
        m_traits[static_cast<std::size_t>(facts.trait)] = minor >= facts.since && minor <= facts.until;
}

bool Release::offers(Gate gate) const {
    return m_minor >= factsOf(gate).since && m_minor <= factsOf(gate).until;
}

} // namespace stowage::api
