#include "engine/placement/victims.hpp"

#include "engine/cluster/disruption_budgets.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

using cluster::PodId;

/// Pods that a snapshot found running started before any that the run placed.
std::pair<Time, std::int64_t> startOf(const cluster::Pod& pod) {
    const bool isRecorded = pod.source && pod.source->status.startedAt > 0;
    return {pod.startedAt.value_or(kNever),
            isRecorded ? pod.source->status.startedAt : std::numeric_limits<std::int64_t>::max()};
}

struct Candidate {
    cluster::NodeId node;
    std::vector<PodId> victims; ///< The most important first.
    int brokenBudgets = 0;
};

class VictimSearch {
public:
    explicit VictimSearch(Attempt& attempt)
        : m_attempt(attempt), m_cluster(attempt.cluster()), m_allowances(m_cluster) {}

    Result<Candidate, Verdict> tryNode(cluster::NodeId node) {
        std::vector<PodId> lower = m_cluster[node].pods;
        std::erase_if(lower, [this](PodId pod) {
            return m_cluster[pod].shape->priority >= m_attempt.question().shape().priority;
        });
        if (lower.empty()) return tl::unexpected(Verdict{{Cause::NoVictims}});
        sortByImportance(lower);
        const std::size_t protectedPods = moveProtectedFirst(lower);

        cluster::Transaction trial(m_cluster);
        for (const PodId pod : lower) lift(trial, pod, node);
        Candidate candidate{node};
        Verdict stillRejected;
        if (const Verdict* verdict = m_attempt.filter(node)) stillRejected = *verdict;
        // Put back as many as still leave room, those that matter most first.
        for (std::size_t i = 0; i < lower.size(); ++i) {
            trial.attach(lower[i], node);
            m_attempt.count(lower[i], node, 1);
            if (!stillRejected.empty() || !m_attempt.filter(node)) continue;
            lift(trial, lower[i], node);
            candidate.victims.push_back(lower[i]);
            candidate.brokenBudgets += i < protectedPods ? 1 : 0;
        }
        for (const PodId victim : candidate.victims) m_attempt.count(victim, node, 1);
        if (candidate.victims.empty()) return tl::unexpected(std::move(stillRejected));
        sortByImportance(candidate.victims);
        return candidate;
    }

private:
    void lift(cluster::Transaction& trial, PodId pod, cluster::NodeId node) {
        trial.detach(pod);
        m_attempt.count(pod, node, -1);
    }

    void sortByImportance(std::vector<PodId>& pods) const {
        std::ranges::stable_sort(pods,
                                 [this](PodId a, PodId b) { return isMoreImportant(m_cluster[a], m_cluster[b]); });
    }

    /// Gives how many would break a disruption budget.
    std::size_t moveProtectedFirst(std::vector<PodId>& pods) {
        for (const PodId pod : pods) m_allowances.prepare(m_cluster[pod]);
        cluster::DisruptionAllowances allowances = m_allowances;
        std::vector<PodId> guarded, others;
        for (const PodId pod : pods) (allowances.spend(m_cluster[pod]) ? guarded : others).push_back(pod);
        std::ranges::copy(others, std::ranges::copy(guarded, pods.begin()).out);
        return guarded.size();
    }

    Attempt& m_attempt;
    cluster::Cluster& m_cluster;
    cluster::DisruptionAllowances m_allowances;
};

bool doesLessHarm(const cluster::Cluster& cluster, const Candidate& left, const Candidate& right) {
    const auto harm = [&cluster](const Candidate& candidate) {
        // Raised to be positive, so that one more victim never lowers the sum.
        std::int64_t priorities = 0;
        for (const PodId victim : candidate.victims)
            priorities += cluster[victim].shape->priority + (std::int64_t{1} << 31);
        return std::tuple(candidate.brokenBudgets, cluster[candidate.victims[0]].shape->priority, priorities,
                          candidate.victims.size());
    };
    if (harm(left) != harm(right)) return harm(left) < harm(right);
    return startOf(cluster[left.victims[0]]) > startOf(cluster[right.victims[0]]);
}

} // namespace

bool isMoreImportant(const cluster::Pod& left, const cluster::Pod& right) {
    if (left.shape->priority != right.shape->priority) return left.shape->priority > right.shape->priority;
    return startOf(left) < startOf(right);
}

Preemption findVictims(Attempt& attempt, const Diagnosis& diagnosis, std::uint64_t seed) {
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
    VictimSearch search(attempt);
    std::optional<Candidate> best;
    int candidates = 0;
    for (std::size_t i = 0; i < nodes.size() && (candidates < enough || !best || best->brokenBudgets > 0); ++i) {
        Result<Candidate, Verdict> candidate = search.tryNode(nodes[(seed % nodes.size() + i) % nodes.size()]);
        if (!candidate) {
            reasons.add(candidate.error());
            continue;
        }
        ++candidates;
        if (!best || doesLessHarm(question.cluster, *candidate, *best)) best = std::move(*candidate);
    }
    if (!best) return {.failure = reasons.message(diagnosis.nodes)};
    return {best->node, std::move(best->victims)};
}

} // namespace stowage::placement
