#include "engine/api/pod_requests.hpp"

namespace stowage::api {

ResourceList containerTotal(const PodSpec& spec, ResourceList ResourceRequirements::*which,
                            const ResourceList& fallback) {
    ResourceList running, peakDuringInit;
    for (const Container& container : spec.containers) {
        ResourceList amounts = container.resources.*which;
        amounts.fillFrom(fallback);
        if (container.role == Container::Role::Init) {
            // It runs beside the sidecars that started before it.
            amounts.add(running);
            peakDuringInit.raiseTo(amounts);
        } else {
            running.add(amounts);
        }
    }
    running.raiseTo(peakDuringInit);
    return running;
}

ResourceList podRequests(const PodSpec& spec, const ResourceList& fallback) {
    ResourceList total = containerTotal(spec, &ResourceRequirements::requests, fallback);
    for (const auto& [resource, amount] : spec.podResources.requests) total[resource] = amount;
    total.add(spec.overhead);
    return total;
}

ResourceList podLimits(const PodSpec& spec) {
    ResourceList total = containerTotal(spec, &ResourceRequirements::limits);
    for (const auto& [resource, amount] : spec.podResources.limits) total[resource] = amount;
    for (const auto& [resource, amount] : spec.overhead)
        if (total.find(resource)) total[resource] += amount;
    return total;
}

} // namespace stowage::api
