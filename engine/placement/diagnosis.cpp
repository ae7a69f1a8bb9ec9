#include "engine/placement/diagnosis.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::placement {

const Rejection& worstOf(const Verdict& verdict) {
    return *std::ranges::min_element(verdict, {}, [](const Rejection& rejection) {
        return rejection.cause == Cause::Insufficient
                   ? static_cast<double>(rejection.found) / static_cast<double>(rejection.wanted)
                   : 1.0;
    });
}

std::pair<int, double> closeness(const Rejection& rejection) {
    const bool isShortfall = rejection.cause == Cause::Insufficient || rejection.cause == Cause::DevicesUnavailable ||
                             rejection.stage() == cluster::Stage::Cards;
    if (!isShortfall || rejection.wanted == 0) return {depthOf(rejection.cause), 2};
    // Of two nodes with nothing free, one that has the resource at all is the closer.
    return {depthOf(rejection.cause), static_cast<double>(rejection.found) / static_cast<double>(rejection.wanted) +
                                          (rejection.preemptionMayHelp ? 1e-9 : 0)};
}

void ReasonTally::add(const Rejection& rejection, int nodes) {
    if (nodes <= 0) return;
    const bool isOfExtender = rejection.stage() == cluster::Stage::Cards;
    const bool saysSubject =
        isOfExtender || rejection.cause == Cause::Insufficient || rejection.cause == Cause::OwnRule;
    for (auto& [known, count] : m_counts) {
        if ((isOfExtender ? known.stage() != cluster::Stage::Cards : known.cause != rejection.cause) ||
            (saysSubject && known.subject != rejection.subject))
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
    // Most nodes of a full cluster refuse alike, and are only counted unless they come closer.
    struct Repeat {
        const Verdict* first = nullptr;
        bool isPreemptable = false;
        int more = 0;
    };
    std::array<Repeat, Attempt::kMostKinds> repeats;
    std::pair<int, double> closest;
    for (const cluster::NodeId node : nodes) {
        if (named && std::ranges::count(*named, node) == 0) {
            diagnosis.reasons.add({Cause::NotNamed});
            continue;
        }
        const VerdictDigest* digest = attempt.digestOf(node);
        if (digest && repeats[digest->kind].first && digest->closeness <= closest) {
            ++repeats[digest->kind].more;
            if (repeats[digest->kind].isPreemptable) diagnosis.preemptable.push_back(node);
            continue;
        }
        const Verdict* verdict = attempt.filter(node);
        if (digest && !repeats[digest->kind].first) repeats[digest->kind] = {verdict, preemptionMayHelp(*verdict)};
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
        if (!diagnosis.closest || closeness(worst) > closest) {
            closest = closeness(worst);
            diagnosis.closest = worst;
            diagnosis.closestNode = node;
        }
    }
    for (const Repeat& repeat : repeats)
        if (repeat.more > 0)
            for (const Rejection& rejection : *repeat.first) diagnosis.reasons.add(rejection, repeat.more);
    return diagnosis;
}

} // namespace stowage::placement
