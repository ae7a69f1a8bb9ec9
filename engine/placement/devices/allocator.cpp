#include "engine/placement/devices/allocator.hpp"

#include "engine/placement/devices/search.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

/// The nodes that reach all of a claim's devices.
void narrowTo(std::optional<api::NodeSelector>& selector, const api::NodeReach& reach) {
    if (!reach.selector) return;
    if (!selector) selector = api::NodeSelector{{{}}};
    const auto addNew = [](std::vector<api::Requirement>& to, const std::vector<api::Requirement>& from) {
        for (const api::Requirement& requirement : from)
            if (std::ranges::count(to, requirement) == 0) to.push_back(requirement);
    };
    for (const api::NodeSelectorTerm& term : reach.selector->terms) {
        addNew(selector->terms[0].expressions, term.expressions);
        addNew(selector->terms[0].fields, term.fields);
    }
}

Solution solutionOf(const AllocationProblem& problem, const std::vector<Choice>& choices, Name node) {
    Solution solution{std::vector<cluster::Allocation>(problem.claimNames.size())};
    std::vector<bool> isLocal(solution.allocations.size());
    const AllocationProblem::Request* previous = nullptr;
    for (const auto& [request, option, candidate] : choices) {
        const cluster::Offer& offer = *problem.offers[candidate->device];
        cluster::Allocation& allocation = solution.allocations[request->claim];
        allocation.devices.push_back(
            {option->spec->name, offer.device, option->spec->adminAccess, candidate->shared, candidate->consumes});
        if (!offer.reach->nodeName.empty() || offer.spec->bindsToNode) isLocal[request->claim] = true;
        narrowTo(allocation.nodeSelector, *offer.reach);
        if (std::exchange(previous, request) != request && request->spec->prioritized)
            solution.preference += api::kMostAlternatives - static_cast<int>(option - request->options.data());
    }
    for (std::size_t i = 0; i < isLocal.size(); ++i)
        if (isLocal[i]) solution.allocations[i].nodeSelector = api::NodeSelector::only(node);
    return solution;
}

/// Names the request that has too few devices, or else the constraint that is in the way.
Rejection shortfallOf(const AllocationProblem& problem) {
    if (problem.invalidPool) return {Cause::InvalidPools, Name(problem.invalidPool->offering->invalid)};
    Name constraint;
    for (const AllocationProblem::Request& request : problem.requests) {
        const AllocationProblem::Option& last = request.options.back();
        if (std::ranges::all_of(request.options, &AllocationProblem::Option::isShort))
            return {Cause::DevicesUnavailable, last.spec->deviceClass, std::max(last.count, 1),
                    std::ssize(last.candidates)};
        if (!last.constraints.empty()) constraint = last.constraints[0]->attribute.id;
    }
    return {Cause::DevicesUnavailable, constraint};
}

} // namespace

Result<Solution, Rejection> DeviceAllocator::allocate(const cluster::Cluster& cluster, const cluster::Node& node,
                                                      const std::vector<ClaimDemand>& demands) {
    if (demands.empty()) return {};
    const auto error = [](const std::string& text) {
        return tl::unexpected(Rejection{Cause::Error, Name("running \"DynamicResources\" filter plugin: " + text)});
    };
    const Result<AllocationProblem> problem = poseProblem(cluster, node, demands, m_answers);
    if (!problem) return error(problem.error());

    const SearchResult result = searchDevices(*problem, !m_plain);
    switch (result.outcome) {
    case SearchResult::Outcome::Found: return solutionOf(*problem, result.choices, node.name);
    case SearchResult::Outcome::Error: return error(result.error);
    case SearchResult::Outcome::GaveUp: return tl::unexpected(Rejection{Cause::SearchGaveUp});
    case SearchResult::Outcome::NoFit: break;
    }
    return tl::unexpected(shortfallOf(*problem));
}

} // namespace stowage::placement
