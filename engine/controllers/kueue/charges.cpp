#include "engine/controllers/kueue/charges.hpp"

#include "engine/api/names.hpp"
#include "engine/controllers/kueue/device_charges.hpp"

namespace stowage::controllers::kueue {
namespace {

using api::kueue::Configuration;
using cluster::Amounts;

/// `factor` times an amount of a resource, kept within what any quota could hold.
Quantity times(const Quantity& factor, Name resource, std::int64_t amount) {
    const __int128_t most = Quantity::fromUnits(kMostQuota).nanos();
    __int128_t nanos = 0;
    if (__builtin_mul_overflow(factor.nanos(), amount, &nanos))
        nanos = factor.sign() * most;
    else if (resource == api::names::kCpu)
        nanos /= 1000;
    return Quantity::fromNanos(std::clamp(nanos, -most, most), factor.format());
}

Amounts transform(const Configuration& configuration, const Amounts& requests) {
    Amounts charge;
    api::ResourceList made;
    for (const auto& [resource, amount] : requests) {
        const auto found = configuration.transformations.find(resource);
        if (found == configuration.transformations.end() || !found->second.replaces) charge.add(resource, amount);
        if (found == configuration.transformations.end()) continue;
        const Name multiplier = found->second.multiplier;
        for (const auto& [output, factor] : found->second.outputs) {
            const Quantity product = times(factor, resource, amount);
            made[output] += requests[multiplier] > 0 ? times(product, multiplier, requests[multiplier]) : product;
        }
    }
    // A negative factor is an allowance: it offsets other outputs, and never a request.
    for (const auto& [resource, amount] : Amounts(made))
        if (amount > 0) charge.add(resource, std::min(amount, kMostQuota));
    return charge;
}

Amounts includedRequests(const Configuration& configuration, const cluster::PodShape& shape) {
    Amounts requests;
    for (const auto& request : shape.requests)
        if (std::ranges::none_of(configuration.excludedPrefixes,
                                 [&](Name prefix) { return request.first.view().starts_with(prefix.view()); }))
            requests.add(request.first, request.second);
    return requests;
}

/// An extended resource that a mapped DeviceClass stands behind shares the quota of that class's claims.
std::optional<Inadmissible> chargeExtendedResources(const Configuration& configuration, const cluster::Cluster& cluster,
                                                    PodSet& set) {
    std::set<Name> charged;
    for (const auto& [className, mapping] : configuration.deviceMappings) {
        const auto* deviceClass = cluster.objects().find<api::DeviceClass>(className);
        const Name resource = deviceClass ? deviceClass->extendedResource : Name();
        if (set.shape->requests[resource] == 0 || !charged.insert(resource).second) continue;
        if (!mapping.sources.empty())
            return Inadmissible{
                fmt::format("extended resource {} resolves to DeviceClass {} with {}", resource, className,
                            mapping.sources.front().isCounter
                                ? "counters configured; use ResourceClaimTemplates with CEL selectors for "
                                  "counter-based quota"
                                : "capacity sources configured; use ResourceClaimTemplates with capacity.requests "
                                  "for capacity-based quota")};
        set.charge.add(resource, -set.charge[resource]);
        set.charge.add(mapping.resource, set.shape->requests[resource]);
    }
    return {};
}

std::optional<Inadmissible> faultOfRequest(const Configuration& configuration, const api::DeviceRequest& request,
                                           Name podSet) {
    const api::DeviceOption& option = request.options.front();
    if (request.prioritized) return Inadmissible{"FirstAvailable device selection is not supported"};
    if (option.adminAccess) return {};
    if (option.all) return Inadmissible{"AllocationMode 'All' is not supported"};
    if (configuration.deviceMappings.contains(option.deviceClass)) return {};
    return Inadmissible{
        fmt::format("DeviceClass {} is not mapped in DRA configuration for podset {}", option.deviceClass, podSet),
        cluster::InvalidSpec{cluster::InvalidSpec::Fault::UnmappedDeviceClass, option.deviceClass}};
}

std::optional<Inadmissible> chargeClaim(State& state, const cluster::Cluster& cluster, Name ns,
                                        const api::ClaimReference& claim, PodSet& set) {
    if (!claim.claim.empty())
        return Inadmissible{"KueueDRAIntegration feature does not support use of resource claims"};
    const auto* from = cluster.objects().find<api::ResourceClaimTemplate>(ns, claim.claimTemplate);
    if (!from)
        return Inadmissible{
            fmt::format("failed to get claim spec for ResourceClaimTemplate {} in podset {}", claim.claimTemplate,
                        set.role.name),
            cluster::MissingObject{api::keyOf("resource.k8s.io", "ResourceClaimTemplate", ns, claim.claimTemplate)}};
    for (const api::DeviceRequest& request : from->spec->requests)
        if (auto fault = faultOfRequest(state.configuration, request, set.role.name)) return fault;
    auto known = state.claimCharges.find(from->spec);
    if (known == state.claimCharges.end())
        known = state.claimCharges.emplace(from->spec, chargeDevices(state.configuration, cluster, *from->spec)).first;
    if (!known->second)
        return Inadmissible{known->second.error(),
                            cluster::InvalidSpec{cluster::InvalidSpec::Fault::NoDevicesToCharge}};
    set.charge.add(*known->second, 1);
    return {};
}

} // namespace

std::optional<Inadmissible> chargePods(State& state, const cluster::Cluster& cluster, Name ns, PodSet& set) {
    set.charge = transform(state.configuration, includedRequests(state.configuration, *set.shape));
    std::optional<Inadmissible> fault = chargeExtendedResources(state.configuration, cluster, set);
    for (const api::ClaimReference& claim : set.role.pod.spec->claims)
        if (auto own = chargeClaim(state, cluster, ns, claim, set); !fault) fault = std::move(own);
    return fault;
}

} // namespace stowage::controllers::kueue
