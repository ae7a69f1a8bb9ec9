#include "engine/simulation/gate_needs.hpp"

#include "engine/api/devices.hpp"
#include "engine/api/operator_workloads.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

using enum api::Gate;

class Needs {
public:
    explicit Needs(const api::Release& release) : m_release(release) {}
    std::vector<api::Gate> take() { return std::move(m_gates); }

    void of(const api::ObjectPtr& object) {
        if (const auto pod = api::as<api::Pod>(object)) return of(*pod->spec);
        if (const auto slice = api::as<api::ResourceSlice>(object)) return of(*slice);
        if (const auto claim = api::as<api::ResourceClaim>(object)) return of(*claim->spec);
        if (const auto claimTemplate = api::as<api::ResourceClaimTemplate>(object)) return of(*claimTemplate->spec);
        if (const auto deviceClass = api::as<api::DeviceClass>(object))
            return need(DRAExtendedResource, !deviceClass->extendedResource.empty());
        if (object->key.kind == "NamespaceQueue") return need(NamespaceQueue);
        if (api::as<api::DeviceTaintRule>(object))
            return need(m_release.does(api::Trait::GatesTaintRules) ? DRADeviceTaintRules : DRADeviceTaints);
        if (const auto group = api::as<api::PodGroup>(object); group && group->key.group == "scheduling.k8s.io") {
            of(group->policy);
            need(CompositePodGroup, group->composite || !group->parent.empty());
        }
        if (const auto group = api::as<api::ArticleGroup>(object)) of(group->policy);
        if (const auto workload = api::as<api::ArticleWorkload>(object)) of(*workload->pod.spec);
        if (const auto workload = api::as<api::SchedulingWorkload>(object))
            for (const api::SchedulingWorkload::Template& entry : workload->templates) {
                of(api::GroupPolicy{entry.policy.gang});
                need(CompositePodGroup, entry.composite);
            }
        if (const auto job = api::as<api::Job>(object); job && job->spec.scheduling) {
            of(*job->spec.scheduling);
            need(WorkloadWithJob);
        }
        if (const auto runtime = api::as<api::TrainingRuntime>(object))
            for (const api::PodSet& set : runtime->set.podSets()) of(*set.pod.spec);
        if (const api::Workload* workload = api::asWorkload(object))
            for (const api::PodSet& set : workload->podSets()) of(*set.pod.spec);
    }

private:
    void need(api::Gate gate, bool isNeeded = true) {
        if (isNeeded && std::ranges::count(m_gates, gate) == 0) m_gates.push_back(gate);
    }

    void of(const api::GroupPolicy& policy) {
        need(GenericWorkload);
        const bool hasOwnGates = !m_release.does(api::Trait::GroupsBringGangs);
        need(GangScheduling, policy.gang && hasOwnGates);
        need(WorkloadAwarePreemption,
             hasOwnGates && (policy.disruptedWhole || policy.priority || !policy.priorityClass.empty()));
        need(TopologyAwareWorkloadScheduling, !policy.topologyKey.empty());
        need(DRAWorkloadResourceClaims, !policy.claims.empty());
        need(PodGroupPreemptionPolicy, policy.mayPreempt.has_value());
    }

    void of(const api::PodSpec& spec) {
        need(GenericWorkload, !spec.group.podGroup.empty());
        need(PodLevelResources, !spec.podResources.requests.empty());
        for (const api::Toleration& toleration : spec.tolerations)
            need(TaintTolerationComparisonOperators, toleration.match > api::Toleration::Match::Exists);
        for (const api::Container& container : spec.containers)
            for (const auto& [resource, amount] : container.resources.requests)
                need(DRAExtendedResource, resource.view().starts_with("deviceclass.resource.kubernetes.io/"));
    }

    void of(const api::ResourceSlice& slice) {
        for (const auto& device : slice.devices) {
            need(DRAPartitionableDevices, !device->consumes.empty() || device->reach.isSet());
            need(DRAConsumableCapacity, device->shareable());
            need(DRADeviceTaints, !device->taints.empty());
            need(DRADeviceBindingConditions, device->hasBindingConditions || device->bindsToNode);
            need(DRAListTypeAttributes, std::ranges::any_of(device->facts.attributes, &cel::Attribute::isList));
        }
    }

    void of(const api::ClaimSpec& spec) {
        need(DRAConsumableCapacity, std::ranges::any_of(spec.constraints, &api::DeviceConstraint::distinct));
        for (const api::DeviceRequest& request : spec.requests) {
            need(DRAPrioritizedList, request.prioritized);
            for (const api::DeviceOption& option : request.options) {
                need(DRAAdminAccess, option.adminAccess);
                need(DRAConsumableCapacity, !option.capacity.empty());
            }
        }
    }

    const api::Release& m_release;
    std::vector<api::Gate> m_gates;
};

} // namespace

std::vector<api::Gate> gatesNeededBy(const api::ObjectPtr& object, const api::Release& release) {
    Needs needs(release);
    needs.of(object);
    return needs.take();
}

} // namespace stowage::simulation
