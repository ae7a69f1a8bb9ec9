#include "engine/controllers/kai/demand.hpp"

#include "engine/api/names.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/placement/devices/extended_resources.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace stowage::controllers::kai {
namespace {

constexpr std::string_view kMigPrefix = "nvidia.com/mig-";

std::uint64_t constraintsOf(cluster::PodShape shape) {
    shape.requests = shape.scoredAsPlaced = shape.scoredAsIncoming = {};
    shape.quotaUse = {};
    shape.extendedRequests.clear();
    shape.images.clear();
    shape.bestEffort = shape.hasDeadline = false;
    return hashOf(shape);
}

} // namespace

void Load::add(const Load& other, int sign) {
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] += sign * other[i];
    for (const auto& [resource, amount] : other.others) others.add(resource, sign * amount);
}

void Load::raiseTo(const Load& other) {
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] = std::max((*this)[i], other[i]);
    for (const auto& [resource, amount] : other.others)
        others.add(resource, std::max<std::int64_t>(0, amount - others[resource]));
}

bool Load::isWithinButForGpus(const Load& bound) const {
    return (*this)[kCpu] <= bound[kCpu] && (*this)[kMemory] <= bound[kMemory] && (*this)[kPods] <= bound[kPods] &&
           std::ranges::all_of(others, [&bound](const auto& each) { return each.second <= bound.others[each.first]; });
}

Quantities Load::quantities() const {
    Quantities total{{(*this)[kCpu], (*this)[kMemory], (*this)[kGpu]}};
    for (const auto& [resource, amount] : others) {
        if (!isMigResource(resource)) continue;
        const std::string_view profile = resource.view().substr(kMigPrefix.size());
        total[kGpu] += kOneGpu * static_cast<double>(amount) *
                       static_cast<double>(parseInteger(profile.substr(0, profile.find('g'))).value_or(0));
    }
    return total;
}

Load loadOf(const cluster::Amounts& amounts) {
    static const Name kOfNvidia("nvidia.com/gpu"), kOfAmd("amd.com/gpu");
    Load load{};
    for (const auto& [resource, amount] : amounts) {
        const auto count = static_cast<double>(amount);
        if (resource == api::names::kCpu)
            load[kCpu] = count;
        else if (resource == api::names::kMemory)
            load[kMemory] = count;
        else if (resource == api::names::kPods)
            load[kPods] = count;
        else if (resource == kOfNvidia || resource == kOfAmd)
            load[kGpu] += count * kOneGpu;
        else
            load.others.add(resource, amount);
    }
    return load;
}

bool isMigResource(Name resource) {
    return resource.view().starts_with(kMigPrefix);
}

bool namesGpus(Name name) {
    return lowered(name.view()).find("gpu") != std::string::npos;
}

Quantities Demand::chargeOn(std::int64_t card) const {
    Quantities charge = load.quantities();
    charge[kGpu] += namedGpus;
    if (fraction && (card > 0 || fraction->memory == 0))
        charge[kGpu] += std::round(fraction->shareOn(card) * kOneGpu) * fraction->devices;
    return charge;
}

Quantities Demand::estimateOn(std::int64_t card) const {
    Quantities charge = chargeOn(0);
    if (fraction && card > 0)
        charge[kGpu] +=
            std::round(static_cast<double>(fraction->memory) / static_cast<double>(card) * kOneGpu) * fraction->devices;
    return charge;
}

double gpusOfClaim(const api::ClaimSpec& spec) {
    double gpus = 0;
    for (const api::DeviceRequest& request : spec.requests)
        if (request.options.size() == 1 && namesGpus(request.options[0].deviceClass))
            gpus += request.options[0].all ? kOneGpu : static_cast<double>(request.options[0].count) * kOneGpu;
    return gpus;
}

Demand demandOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    Demand demand{.load = loadOf(pod.shape->requests),
                  .fraction = api::kai::fractionAskedBy(*pod.spec, pod.annotations)};
    demand.load[kPods] = 1;
    if (demand.fraction) demand.load[kGpu] = 0;
    for (const auto& [resource, amount] : cluster::Amounts(demand.load.others)) {
        demand.wantsMig |= isMigResource(resource);
        // The search for devices has the last word on these.
        if (placement::classServing(cluster, resource)) demand.load.others.add(resource, -amount);
    }
    for (std::size_t i = 0; i < pod.claims.size(); ++i)
        if (pod.claims[i])
            (pod.spec->claims[i].claim.empty() ? demand.claimedGpus : demand.namedGpus) +=
                gpusOfClaim(*cluster.claims().peek(pod.claims[i]).spec);
    demand.load[kGpu] += demand.claimedGpus;
    return demand;
}

AskPtr Asks::of(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const Demand demand = demandOf(cluster, pod);
    std::vector<std::shared_ptr<const void>> kept{pod.shape};
    for (const cluster::ClaimId claim : pod.claims) kept.push_back(claim ? cluster[claim].spec : nullptr);
    std::uint64_t key = mixHash(pod.spec->volumes.size(), std::bit_cast<std::uint64_t>(demand.namedGpus));
    for (const auto& each : kept) key = mixHash(key, reinterpret_cast<std::uintptr_t>(each.get()));
    for (const auto& [resource, amount] : demand.load.others) key = mixHash(key, resource.hash());
    const bool isServedByDra =
        pod.extendedClaim && std::ranges::any_of(pod.shape->requests, [&](const auto& request) {
            return api::isExtendedResource(request.first) && placement::classServing(cluster, request.first);
        });
    key = mixHash(key, isServedByDra ? 1 : 0);
    if (const auto& fraction = demand.fraction)
        key = mixHash(mixHash(mixHash(key, std::bit_cast<std::uint64_t>(fraction->share)), fraction->memory),
                      fraction->devices);
    if (const Known* known = m_known.find(key)) return known->ask;

    const cluster::PodShape& shape = *pod.shape;
    Ask ask{demand, ++m_count, demand.load, constraintsOf(shape),
            !pod.claims.empty() || isServedByDra || !pod.spec->volumes.empty() || !shape.hostPorts.empty() ||
                !shape.affinity.empty() || !shape.antiAffinity.empty()};
    ask.size[kGpu] += demand.chargeOn(0)[kGpu] - demand.load.quantities()[kGpu];
    return (m_known[key] = {std::make_shared<const Ask>(std::move(ask)), std::move(kept)}).ask;
}

} // namespace stowage::controllers::kai
