#include "engine/placement/filters/claims.hpp"

#include "engine/placement/devices/extended_resources.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

std::optional<Refusal> checkRequests(const cluster::Cluster& cluster, const cluster::Claim& claim) {
    for (const api::DeviceRequest& request : claim.spec->requests) {
        if (request.prioritized && !cluster.release().has(api::Gate::DRAPrioritizedList))
            return Refusal{.message = fmt::format("resource claim {}/{}, request {}: has subrequests, but the "
                                                  "DRAPrioritizedList feature is disabled",
                                                  claim.ns, claim.name, request.name),
                           .cause = cluster::GateOff{api::Gate::DRAPrioritizedList}};
        for (const api::DeviceOption& option : request.options)
            if (!cluster.objects().find<api::DeviceClass>(option.deviceClass))
                return Refusal{.message = fmt::format("request {}: device class {} does not exist", option.name,
                                                      option.deviceClass),
                               .cause = cluster::MissingObject{
                                   api::keyOf("resource.k8s.io", "DeviceClass", {}, option.deviceClass)}};
    }
    return std::nullopt;
}

} // namespace

ClaimFilter::ClaimFilter(const Question& question, DeviceAllocator& allocator)
    : m_question(question), m_allocator(allocator) {
    if (!question.runs(api::Plugin::DynamicResources)) return;
    m_refusal = gatherClaims();
    if (!question.pod.extendedClaim || !question.profile.servesCountsByDra) return;
    if (question.cluster[question.pod.extendedClaim].allocation) {
        m_allocated.push_back(question.pod.extendedClaim);
        return;
    }
    for (const auto& [resource, amount] : question.shape().requests)
        if (classServing(question.cluster, resource)) m_servedByDra.push_back(resource);
}

std::optional<Refusal> ClaimFilter::gatherClaims() {
    for (const cluster::ClaimId id : m_question.pod.claims) {
        if (!id || std::ranges::count(m_allocated, id) + std::ranges::count(m_unallocated, id) > 0) continue;
        const cluster::Claim& claim = m_question.cluster[id];
        if (!claim.allocation) {
            m_unallocated.push_back(id);
            if (auto refusal = checkRequests(m_question.cluster, claim)) return refusal;
        } else if (!claim.group && std::ssize(claim.users) + claim.otherUsers >= api::kMostConsumersPerClaim &&
                   !std::ranges::binary_search(claim.users, m_question.pod.id)) {
            return Refusal{.message = "resourceclaim in use", .cause = cluster::ClaimFull{claim.name}};
        } else {
            m_allocated.push_back(id);
        }
    }
    return std::nullopt;
}

std::vector<const api::ClaimSpec*> ClaimFilter::unallocatedSpecs() const {
    std::vector<const api::ClaimSpec*> specs;
    for (const cluster::ClaimId id : m_unallocated) specs.push_back(m_question.cluster[id].spec.get());
    return specs;
}

int ClaimFilter::settledPreference() const {
    if (m_unallocated.empty() || !m_question.scorersDo(api::Trait::ScoresAllocatedClaims)) return 0;
    int preference = 0;
    for (const cluster::ClaimId id : m_allocated) {
        const cluster::Claim& claim = m_question.cluster[id];
        for (const api::DeviceRequest& request : claim.spec->requests)
            for (int i = 0; request.prioritized && i < std::ssize(request.options); ++i)
                if (std::ranges::count(claim.allocation->devices, request.options[i].name,
                                       &cluster::AllocatedDevice::request) > 0)
                    preference += api::kMostAlternatives - i;
    }
    return preference;
}

std::vector<ClaimDemand> ClaimFilter::demandsOn(const cluster::Node& node) const {
    std::vector<ClaimDemand> demands;
    for (const cluster::ClaimId id : m_unallocated) demands.push_back({id, m_question.cluster[id].spec});
    std::vector<Name> missing = m_servedByDra;
    std::erase_if(missing, [&node](Name resource) { return node.allocatable[resource] > 0; });
    if (!missing.empty())
        demands.push_back(
            {m_question.pod.extendedClaim, extendedResourceClaim(m_question.cluster, m_question.shape(), missing)});
    return demands;
}

Result<Solution, Rejection> ClaimFilter::allocate(const cluster::Node& node) const {
    return m_allocator.allocate(m_question.cluster, node, demandsOn(node));
}

cluster::ClaimId ClaimFilter::unreachableClaim(const cluster::Node& node) const {
    for (const cluster::ClaimId id : m_allocated) {
        const std::optional<api::NodeSelector>& selector = m_question.cluster[id].allocation->nodeSelector;
        if (selector && !selector->matches(node.name, node.labels())) return id;
    }
    return {};
}

void ClaimFilter::reserve(const cluster::Node& node, cluster::Transaction& transaction) const {
    for (const cluster::ClaimId id : m_allocated) transaction.addUser(id, m_question.pod.id);
    if (!allocates()) return;
    const std::vector<ClaimDemand> demands = demandsOn(node);
    Result<Solution, Rejection> solution = m_allocator.allocate(m_question.cluster, node, demands);
    for (std::size_t i = 0; solution && i < demands.size(); ++i) {
        transaction.allocate(demands[i].claim,
                             std::make_shared<const cluster::Allocation>(std::move(solution->allocations[i])));
        transaction.addUser(demands[i].claim, m_question.pod.id);
        if (demands[i].claim == m_question.pod.extendedClaim) transaction.specify(demands[i].claim, *demands[i].spec);
    }
}

} // namespace stowage::placement
