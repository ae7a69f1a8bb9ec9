#include "engine/placement/victims.hpp"

#include "engine/api/policy.hpp"
#include "engine/placement/victim_units.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::placement {

/// What it would take to make room on one node.
struct Clearing {
    cluster::NodeId node;
    std::vector<VictimUnit> victims; ///< The most important first.
    Verdict failure;                 ///< If there are none.
};

namespace {

using cluster::PodId;

class VictimSearch {
public:
    VictimSearch(Attempt& attempt, Time now)
        : m_attempt(attempt), m_cluster(attempt.cluster()), m_allowances(m_cluster, now),
          m_hasBudgets(!m_cluster.objects().inAnyNamespace<api::PodDisruptionBudget>().empty()) {}

    std::shared_ptr<const Clearing> clearingOf(cluster::NodeId node) {
        VictimMemo* memo = m_hasBudgets ? nullptr : m_attempt.victimMemo(node);
        if (memo && memo->clearing && memo->stamp == m_cluster.stamp(node)) return memo->clearing;
        auto clearing = std::make_shared<const Clearing>(tryNode(node));
        // A pod's start and its group's other members change without the node.
        const auto isSettled = [this](PodId pod) { return m_cluster[pod].startedAt && !m_cluster[pod].group; };
        if (memo && std::ranges::all_of(m_cluster[node].pods, isSettled)) *memo = {m_cluster.stamp(node), clearing};
        return clearing;
    }

private:
    Clearing tryNode(cluster::NodeId node) {
        const bool honoursGroups = m_cluster.release().does(api::Trait::GroupsShareOnePriority);
        std::vector<VictimUnit> units = victimUnits(m_cluster, m_cluster[node].pods,
                                                    m_attempt.question().shape().priority, honoursGroups, m_allowances);
        if (units.empty()) return {node, {}, {{Cause::NoVictims}}};

        cluster::Transaction trial(m_cluster);
        m_homes.clear();
        for (const VictimUnit& unit : units) lift(trial, unit);
        Verdict stillRejected;
        if (const Verdict* verdict = m_attempt.filter(node)) stillRejected = *verdict;
        // Put back as many as still leave room, those that matter most first.
        Clearing candidate{node};
        for (VictimUnit& unit : units) {
            for (const PodId pod : unit.pods) trial.attach(pod, m_homes[pod]);
            count(unit, 1);
            if (!stillRejected.empty() || !m_attempt.filter(node)) continue;
            lift(trial, unit);
            candidate.victims.push_back(std::move(unit));
        }
        for (const VictimUnit& unit : candidate.victims) count(unit, 1);
        if (candidate.victims.empty()) candidate.failure = std::move(stillRejected);
        std::ranges::stable_sort(candidate.victims, isMoreImportant);
        return candidate;
    }

    void lift(cluster::Transaction& trial, const VictimUnit& unit) {
        for (const PodId pod : unit.pods) {
            m_homes[pod] = m_cluster[pod].node;
            trial.detach(pod);
        }
        count(unit, -1);
    }

    void count(const VictimUnit& unit, int sign) {
        for (const PodId pod : unit.pods) m_attempt.count(pod, m_homes[pod], sign);
    }

    Attempt& m_attempt;
    cluster::Cluster& m_cluster;
    cluster::DisruptionAllowances m_allowances;
    bool m_hasBudgets;
    std::map<PodId, cluster::NodeId> m_homes;
};

bool breaksBudget(const Clearing& candidate) {
    return std::ranges::any_of(candidate.victims, &VictimUnit::breaksBudget);
}

bool doesLessHarm(const Clearing& left, const Clearing& right) {
    const auto harm = [](const Clearing& candidate) {
        std::int64_t brokenBudgets = 0, priorities = 0, pods = 0;
        for (const VictimUnit& unit : candidate.victims) {
            brokenBudgets += unit.breaksBudget ? 1 : 0;
            // Raised to be positive, so that one more victim never lowers the sum.
            priorities += (unit.priority + (std::int64_t{1} << 31)) * std::ssize(unit.pods);
            pods += std::ssize(unit.pods);
        }
        return std::tuple(brokenBudgets, candidate.victims[0].priority, priorities, pods);
    };
    return harm(left) != harm(right) ? harm(left) < harm(right) : left.victims[0].start > right.victims[0].start;
}

} // namespace

Preemption findVictims(Attempt& attempt, const Diagnosis& diagnosis, std::uint64_t seed, Time now) {
    const Question& question = attempt.question();
    const std::vector<cluster::NodeId>& nodes = diagnosis.preemptable;
    const auto count = static_cast<int>(nodes.size());
    ReasonTally reasons;
    reasons.add({Cause::PreemptionNotHelpful}, diagnosis.nodes - count);
    if (!question.cluster.hasPlacedPodBelow(question.shape().priority)) {
        reasons.add({Cause::NoVictims}, count);
        return {.failure = reasons.message(diagnosis.nodes)};
    }

    const int enough = std::max(count * question.profile.minCandidateNodesPercentage / 100,
                                question.profile.minCandidateNodesAbsolute);
    VictimSearch search(attempt, now);
    std::shared_ptr<const Clearing> best;
    int candidates = 0;
    std::vector<std::string> errors;
    for (std::size_t i = 0; i < nodes.size() && (candidates < enough || !best || breaksBudget(*best)); ++i) {
        auto candidate = search.clearingOf(nodes[(seed % nodes.size() + i) % nodes.size()]);
        if (candidate->victims.empty()) {
            reasons.add(candidate->failure);
            // Only an extender had refused the node, and this search does not ask it.
            if (candidate->failure.empty())
                errors.push_back(fmt::format("expected at least one victim pod on node \"{}\"",
                                             question.cluster[candidate->node].name));
            continue;
        }
        ++candidates;
        if (!best || doesLessHarm(*candidate, *best)) best = std::move(candidate);
    }
    std::ranges::sort(errors);
    if (!best && !errors.empty())
        return {.failure = errors.size() == 1 ? errors.front() : fmt::format("[{}]", fmt::join(errors, ", ")),
                .isError = true};
    if (!best) return {.failure = reasons.message(diagnosis.nodes)};
    Preemption preemption{best->node};
    for (const VictimUnit& unit : best->victims) std::ranges::copy(unit.pods, std::back_inserter(preemption.victims));
    return preemption;
}

} // namespace stowage::placement
