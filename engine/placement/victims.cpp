#include "engine/placement/victims.hpp"

#include "engine/placement/victim_units.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using cluster::PodId;

struct Candidate {
    cluster::NodeId node;
    std::vector<VictimUnit> victims; ///< The most important first.
};

class VictimSearch {
public:
    VictimSearch(Attempt& attempt, Time now)
        : m_attempt(attempt), m_cluster(attempt.cluster()), m_allowances(m_cluster, now) {}

    Result<Candidate, Verdict> tryNode(cluster::NodeId node) {
        const bool honoursGroups = m_cluster.release().does(api::Trait::GroupsShareOnePriority);
        std::vector<VictimUnit> units = victimUnits(m_cluster, m_cluster[node].pods,
                                                    m_attempt.question().shape().priority, honoursGroups, m_allowances);
        if (units.empty()) return tl::unexpected(Verdict{{Cause::NoVictims}});

        cluster::Transaction trial(m_cluster);
        m_homes.clear();
        for (const VictimUnit& unit : units) lift(trial, unit);
        Verdict stillRejected;
        if (const Verdict* verdict = m_attempt.filter(node)) stillRejected = *verdict;
        // Put back as many as still leave room, those that matter most first.
        Candidate candidate{node};
        for (VictimUnit& unit : units) {
            for (const PodId pod : unit.pods) trial.attach(pod, m_homes[pod]);
            count(unit, 1);
            if (!stillRejected.empty() || !m_attempt.filter(node)) continue;
            lift(trial, unit);
            candidate.victims.push_back(std::move(unit));
        }
        for (const VictimUnit& unit : candidate.victims) count(unit, 1);
        if (candidate.victims.empty()) return tl::unexpected(std::move(stillRejected));
        std::ranges::stable_sort(candidate.victims, isMoreImportant);
        return candidate;
    }

private:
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
    std::map<PodId, cluster::NodeId> m_homes;
};

bool breaksBudget(const Candidate& candidate) {
    return std::ranges::any_of(candidate.victims, &VictimUnit::breaksBudget);
}

bool doesLessHarm(const Candidate& left, const Candidate& right) {
    const auto harm = [](const Candidate& candidate) {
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
    std::optional<Candidate> best;
    int candidates = 0;
    for (std::size_t i = 0; i < nodes.size() && (candidates < enough || !best || breaksBudget(*best)); ++i) {
        Result<Candidate, Verdict> candidate = search.tryNode(nodes[(seed % nodes.size() + i) % nodes.size()]);
        if (!candidate) {
            reasons.add(candidate.error());
            continue;
        }
        ++candidates;
        if (!best || doesLessHarm(*candidate, *best)) best = std::move(*candidate);
    }
    if (!best) return {.failure = reasons.message(diagnosis.nodes)};
    Preemption preemption{best->node};
    for (const VictimUnit& unit : best->victims) std::ranges::copy(unit.pods, std::back_inserter(preemption.victims));
    return preemption;
}

} // namespace stowage::placement
