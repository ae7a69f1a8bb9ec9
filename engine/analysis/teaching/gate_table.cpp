#include "engine/analysis/teaching/gate_table.hpp"

#include <iterator>

namespace stowage::analysis {
namespace {

using api::Gate;

constexpr int kLater = api::kNewestMinor + 1;

/// The minor releases are those of upstream's `kube_features.go`.
struct Story {
    Gate gate;
    std::string_view governs;
    int betaFrom = kLater;
    int stableFrom = kLater;
};

constexpr Story kStories[] = {
    {Gate::DRAAdminAccess, "A claim may reach devices that others hold", 34, 36},
    {Gate::DRAPrioritizedList, "A request lists alternatives, best first", 34, 36},
    {Gate::DRAPartitionableDevices, "Overlapping partitions, as in dynamic MIG", 36},
    {Gate::DRAConsumableCapacity, "Several claims share one device, by amounts", 36},
    {Gate::DRADeviceTaints, "A tainted device repels pods, or evicts them", 36, 37},
    {Gate::DRADeviceTaintRules, "An administrator taints devices by a rule", 36, 37},
    {Gate::DRAExtendedResource, "DRA serves a count such as nvidia.com/gpu", 36, 37},
    {Gate::DRADeviceBindingConditions, "Binding waits until a device is attached", 36},
    {Gate::DRAFractionalCapacityRange, "Shares of a device in thousandths", 37},
    {Gate::DRAListTypeAttributes, "An attribute can be a list"},
    {Gate::DRAWorkloadResourceClaims, "One claim for a whole PodGroup", 37},
    {Gate::PodLevelResources, "Requests and limits for the pod as a whole", 34},
    {Gate::NodeDeclaredFeatures, "A pod goes only to a kubelet that has what it uses", 36, 37},
    {Gate::MaxUnavailableStatefulSet, "A StatefulSet updates several pods at once", 35},
    {Gate::TaintTolerationComparisonOperators, "Tolerations with Lt and Gt"},
    {Gate::GenericWorkload, "Workloads and PodGroups; from 1.37, gangs too", 37},
    {Gate::GangScheduling, "A gang is placed whole or not at all"},
    {Gate::WorkloadAwarePreemption, "A group preempts, and is preempted, as one"},
    {Gate::TopologyAwareWorkloadScheduling, "A group stays in one rack or zone"},
    {Gate::WorkloadWithJob, "A Job makes its own PodGroup"},
    {Gate::CompositePodGroup, "Groups of groups"},
    {Gate::PodGroupPreemptionPolicy, "A group says whether it may preempt"},
    {Gate::NamespaceQueue, "Volcano: a tenant's own tree of queues"},
    {Gate::UnschedulableJobCache, "Volcano: refused jobs sleep until an event"},
};
static_assert(std::size(kStories) == static_cast<std::size_t>(Gate::Count));

} // namespace

std::vector<GateRow> gateTable(const api::Release& release) {
    const int minor = release.minor();
    std::vector<GateRow> rows;
    for (const Story& story : kStories) {
        const api::GateFacts& facts = api::factsOf(story.gate);
        const std::string_view stage = minor < facts.since         ? "not yet"
                                       : minor > facts.until       ? "gone"
                                       : minor >= story.stableFrom ? "GA"
                                       : minor >= story.betaFrom   ? "beta"
                                                                   : "alpha";
        const bool isOffered = release.offers(story.gate);
        rows.push_back({story.gate, facts.name, story.governs, stage, isOffered,
                        isOffered && minor >= facts.defaultFrom, isOffered && release.has(story.gate),
                        release.locks(story.gate)});
    }
    return rows;
}

} // namespace stowage::analysis
