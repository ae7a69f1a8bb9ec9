#include "engine/placement/diagnosis.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::placement {
namespace {

/// The shortfall that tells most about a node: the one that is furthest from being met.
const Rejection& worstOf(const Verdict& verdict) {
    return *std::ranges::min_element(verdict, {}, [](const Rejection& rejection) {
        return rejection.cause == Cause::Insufficient
                   ? static_cast<double>(rejection.found) / static_cast<double>(rejection.wanted)
                   : 1.0;
    });
}

} // namespace

std::pair<int, double> closeness(const Rejection& rejection) {
    const bool isShortfall = rejection.cause == Cause::Insufficient || rejection.cause == Cause::DevicesUnavailable;
    if (!isShortfall || rejection.wanted == 0) return {depthOf(rejection.cause), 2};
    // Of two nodes with nothing free, one that has the resource at all is the closer.
    return {depthOf(rejection.cause), static_cast<double>(rejection.found) / static_cast<double>(rejection.wanted) +
                                          (rejection.preemptionMayHelp ? 1e-9 : 0)};
}

void ReasonTally::add(const Rejection& rejection, int nodes) {
    if (nodes <= 0) return;
    for (auto& [known, count] : m_counts) {
        if (known.cause != rejection.cause || ((known.cause == Cause::Insufficient || known.cause == Cause::OwnRule) &&
                                               known.subject != rejection.subject))
            continue;
        count += nodes;
        return;
    }
    m_counts.emplace_back(rejection, nodes);
}

void ReasonTally::add(const Verdict& verdict) {
    for (const Rejection& rejection : verdict) add(rejection);
}

std::string ReasonTally::message(int nodes) const {
    std::vector<std::string> reasons;
    for (const auto& [rejection, count] : m_counts)
        reasons.push_back(fmt::format("{} {}", count, upstreamReason(rejection)));
    std::ranges::sort(reasons);
    return fmt::format("0/{} nodes are available: {}.", nodes, fmt::join(reasons, ", "));
}

std::string Diagnosis::message() const {
    if (nodes == 0) return "no nodes available to schedule pods";
    if (error) return upstreamReason(*error);
    return refusal ? fmt::format("0/{} nodes are available: {}.", nodes, refusal->message) : reasons.message(nodes);
}

cluster::Reason Diagnosis::cause() const {
    if (nodes == 0) return cluster::NoNodeFits{};
    if (atBinding) return atBinding->cause;
    return refusal ? refusal->cause : cluster::NoNodeFits{error.value_or(closest.value_or(Rejection{Cause::NotNamed}))};
}

Diagnosis diagnose(Attempt& attempt, std::span<const cluster::NodeId> nodes) {
    Diagnosis diagnosis{
        .nodes = static_cast<int>(nodes.size()), .refusal = attempt.refusal(), .hasClaims = attempt.claims().applies()};
    if (diagnosis.refusal) return diagnosis;
    diagnosis.onlyHost = attempt.onlyHost();
    const auto& named = attempt.namedNodes();
    // Most nodes of a full cluster refuse alike, so the last few verdicts are only counted when they come again.
    struct Repeat {
        const Verdict* verdict = nullptr;
        bool isPreemptable = false;
        int count = 0;
    };
    std::array<Repeat, 8> repeats;
    std::size_t seen = 0;
    const auto flush = [&diagnosis](const Repeat& repeat) {
        if (repeat.count > 0)
            for (const Rejection& rejection : *repeat.verdict) diagnosis.reasons.add(rejection, repeat.count);
    };
    for (const cluster::NodeId node : nodes) {
        if (named && std::ranges::count(*named, node) == 0) {
            diagnosis.reasons.add({Cause::NotNamed});
            continue;
        }
        if (const Verdict* known = attempt.knownMisfit(node)) {
            const auto same = std::ranges::find_if(repeats, [known](const Repeat& each) { return each.verdict && *each.verdict == *known; });
            if (same != repeats.end()) {
                ++same->count;
                if (same->isPreemptable) diagnosis.preemptable.push_back(node);
                continue;
            }
            flush(std::exchange(repeats[seen++ % repeats.size()], {known, preemptionMayHelp(*known)}));
        }
        const Verdict* verdict = attempt.filter(node);
        if (!verdict) continue;
        const Rejection& worst = worstOf(*verdict);
        if (worst.cause == Cause::Error) {
            diagnosis.error = worst;
            diagnosis.closestNode = node;
            break;
        }
        diagnosis.reasons.add(*verdict);
        if (preemptionMayHelp(*verdict)) diagnosis.preemptable.push_back(node);
        if (worst.cause == Cause::ClaimElsewhere)
            diagnosis.unreachableClaims.push_back(attempt.claims().unreachableClaim(attempt.cluster()[node]));
        if (!diagnosis.closest || closeness(worst) > closeness(*diagnosis.closest)) {
            diagnosis.closest = worst;
            diagnosis.closestNode = node;
        }
    }
    std::ranges::for_each(repeats, flush);
    return diagnosis;
}

} // namespace stowage::placement
