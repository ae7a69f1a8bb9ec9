#include "engine/cluster/pod_shape.hpp"

#include "engine/api/names.hpp"
#include "engine/api/pod_requests.hpp"

namespace stowage::cluster {
namespace {

using api::names::kCpu;
using api::names::kMemory;

const api::ResourceList& scoringDefaults() {
    static const api::ResourceList defaults = [] {
        api::ResourceList list;
        list[kCpu] = Quantity::fromMillis(100);
        list[kMemory] = Quantity::fromUnits(200 << 20);
        return list;
    }();
    return defaults;
}

bool asksForCompute(const api::ResourceRequirements& resources) {
    for (const Name resource : {kCpu, kMemory})
        if (resources.requests.amountOf(resource).sign() > 0 || resources.limits.amountOf(resource).sign() > 0)
            return true;
    return false;
}

Name withTag(Name image) {
    const std::size_t colon = image.view().rfind(':'), slash = image.view().rfind('/');
    const bool hasTag = colon != std::string_view::npos && (slash == std::string_view::npos || colon > slash);
    return hasTag ? image : Name(image.str() + ":latest");
}

std::uint64_t hashOf(std::uint64_t hash, const std::vector<api::Requirement>& requirements) {
    for (const api::Requirement& requirement : requirements)
        for (const Name value : requirement.values) hash = mixHash(hash, value.hash());
    return hash;
}

} // namespace

api::ResourceList quotaUseOf(const api::ResourceList& requests, const api::ResourceList& limits) {
    static const Name kPodCount("count/pods");
    api::ResourceList use;
    for (const Name counted : {api::names::kPods, kPodCount}) use[counted] = Quantity::fromUnits(1);
    for (const auto& [resource, amount] : requests) {
        use[Name("requests." + resource.str())] = amount;
        if (!api::isExtendedResource(resource)) use[resource] = amount;
    }
    for (const Name resource : {kCpu, kMemory, api::names::kEphemeralStorage})
        if (const Quantity* amount = limits.find(resource)) use[Name("limits." + resource.str())] = *amount;
    return use;
}

PodShape::PodShape(const api::PodSpec& admitted)
    : nodeSelector(admitted.nodeSelector), nodeAffinity(admitted.nodeAffinity), tolerations(admitted.tolerations),
      affinity(admitted.affinity), antiAffinity(admitted.antiAffinity), spread(admitted.spread),
      nodeFeatures(admitted.nodeFeatures), schedulerName(admitted.schedulerName), priorityClass(admitted.priorityClass),
      priority(admitted.priority.value_or(0)), mayPreempt(admitted.mayPreempt.value_or(true)),
      bestEffort(!asksForCompute(admitted.podResources)), hasDeadline(admitted.activeDeadline.has_value()) {
    const api::ResourceList total = podRequests(admitted);
    requests = Amounts(total);
    api::ResourceList incoming = containerTotal(admitted, &api::ResourceRequirements::requests, scoringDefaults());
    incoming.add(admitted.overhead);
    scoredAsIncoming = scoredAsPlaced = Amounts(incoming);
    if (!admitted.podResources.requests.empty()) {
        api::ResourceList unstated;
        for (const auto& [resource, amount] : scoringDefaults())
            if (!total.find(resource)) unstated[resource] = amount;
        scoredAsPlaced = Amounts(podRequests(admitted, unstated));
    }
    quotaUse = quotaUseOf(total, podLimits(admitted));

    int index = 0;
    for (const api::Container& container : admitted.containers) {
        const bool shortLived = container.role == api::Container::Role::Init;
        bestEffort = bestEffort && !asksForCompute(container.resources);
        images.push_back(withTag(container.image));
        for (const api::ContainerPort& port : container.ports)
            if (port.hostPort > 0 && !shortLived) hostPorts.push_back(port);
        int place = 0;
        for (const auto& [resource, amount] : container.resources.requests) {
            if (resource.view().find('/') != std::string_view::npos && amount.sign() > 0)
                extendedRequests.push_back({resource, amount.units(),
                                            Name(fmt::format("container-{}-request-{}", index, place)), shortLived,
                                            index});
            ++place;
        }
        ++index;
    }
}

bool PodShape::allowsNode(Name nodeName, const api::Labels& labels) const {
    return labels.includes(nodeSelector) &&
           (!nodeAffinity.required || nodeAffinity.required->matches(nodeName, labels));
}

std::uint64_t hashOf(const PodShape& shape) {
    std::uint64_t hash = static_cast<std::uint64_t>(shape.priority);
    for (const auto& [resource, amount] : shape.requests)
        hash = mixHash(hash, resource.hash() + static_cast<std::uint64_t>(amount));
    for (const Name image : shape.images) hash = mixHash(hash, image.hash());
    for (const auto& [key, value] : shape.nodeSelector) hash = mixHash(hash, value.hash());
    for (const auto& [key, value] : shape.cards.choices) hash = mixHash(hash, value.hash());
    if (shape.nodeAffinity.required)
        for (const api::NodeSelectorTerm& term : shape.nodeAffinity.required->terms)
            hash = hashOf(hashOf(hash, term.expressions), term.fields);
    for (const auto* terms : {&shape.affinity, &shape.antiAffinity})
        for (const api::PodAffinityTerm& term : *terms)
            if (term.selector) hash = hashOf(hash, term.selector->requirements);
    for (const api::SpreadConstraint& constraint : shape.spread)
        if (constraint.selector) hash = hashOf(hash, constraint.selector->requirements);
    return hash;
}

std::uint64_t hashOf(const api::ClaimSpec& spec) {
    std::uint64_t hash = spec.constraints.size();
    for (const api::DeviceRequest& request : spec.requests) {
        for (const api::DeviceOption& option : request.options) {
            hash = mixHash(hash,
                           option.name.hash() + option.deviceClass.hash() + static_cast<std::uint64_t>(option.count));
            for (const api::SelectorPtr& selector : option.selectors)
                hash = mixHash(hash, hashText(selector->expression()));
            for (const auto& [name, amount] : option.capacity)
                hash = mixHash(hash, static_cast<std::uint64_t>(amount.units()));
        }
    }
    return hash;
}

} // namespace stowage::cluster
