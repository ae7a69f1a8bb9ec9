#include "engine/controllers/kueue/fair_sharing.hpp"

#include <deque>

namespace stowage::controllers::kueue {
namespace {

using Strategy = api::kueue::Configuration::Strategy;
using Cause = Victim::Cause;

/// Shares are measured with the preemptor counted in.
class FairSearch {
public:
    explicit FairSearch(VictimSearch& search)
        : m_search(search), m_quotas(search.state.quotas), m_root(m_quotas.rootOf(search.home)) {}

    Victims run() {
        for (const Branch queue : m_search.state.queuesUnderRoot[m_root])
            if (queue == m_search.home || m_search.isOverNominal(queue))
                for (const WorkloadRef id : m_search.candidatesIn(queue)) m_candidates[queue].push_back(id);
        if (m_candidates.empty()) return {};
        countPreemptor(1);
        const std::vector<Strategy>& strategies = m_search.state.configuration.fairStrategies;
        const bool fits = firstRound(strategies[0]) || (strategies.size() > 1 && secondRound());
        countPreemptor(-1);
        return fits ? m_search.trim(true) : Victims();
    }

private:
    void countPreemptor(int sign) { m_quotas.add(m_search.home, m_search.usage(), sign); }

    bool fitsAfter(Victim victim) {
        m_search.take(victim);
        countPreemptor(-1);
        const bool fits = m_search.fits(true);
        countPreemptor(1);
        return fits;
    }

    /// Descends by the highest share to a queue that has candidates left.
    std::optional<Branch> greediest(Branch branch) const {
        if (branch < m_search.state.queues.size())
            return m_candidates.contains(branch) ? std::optional(branch) : std::nullopt;
        std::optional<Branch> best;
        double bestShare = 0;
        bool isBestCohort = false;
        for (const Branch child : m_quotas[branch].children) {
            const std::optional<Branch> queue = greediest(child);
            if (!queue) continue;
            const double share = m_quotas.share(child);
            if (share == 0 && !m_quotas.contains(child, m_search.home)) continue;
            // At an equal share a Cohort goes before a queue.
            const bool isCohort = *queue != child;
            if (!best || share > bestShare ||
                (share == bestShare && (isCohort != isBestCohort ? isCohort
                                                                 : m_search.goesBefore(m_candidates.at(*queue)[0],
                                                                                       m_candidates.at(*best)[0])))) {
                best = queue;
                isBestCohort = isCohort;
                bestShare = share;
            }
        }
        return best;
    }

    WorkloadRef pop(Branch queue) {
        std::deque<WorkloadRef>& left = m_candidates.at(queue);
        const WorkloadRef first = left.front();
        left.pop_front();
        if (left.empty()) m_candidates.erase(queue);
        return first;
    }

    double shareAgainst(Branch own, Branch other) const { return m_quotas.share(m_quotas.sideOf(own, other)); }

    bool allows(Strategy strategy, Branch queue, WorkloadRef candidate) {
        const double own = shareAgainst(m_search.home, queue);
        if (strategy == Strategy::InitialShare) return own < shareAgainst(queue, m_search.home);
        const Usage& usage = m_search.state.workloads[candidate].assignment.usage;
        m_quotas.add(queue, usage, -1);
        const double left = shareAgainst(queue, m_search.home);
        m_quotas.add(queue, usage, 1);
        return own <= left;
    }

    bool firstRound(Strategy strategy) {
        const bool isWithinNominal = !m_search.isOverNominal(m_search.home);
        while (const std::optional<Branch> queue = greediest(m_root)) {
            const WorkloadRef candidate = pop(*queue);
            const Cause cause = *queue == m_search.home ? Cause::Priority
                                : isWithinNominal       ? Cause::Reclaim
                                                        : Cause::FairSharing;
            if (cause == Cause::FairSharing && !allows(strategy, *queue, candidate))
                m_spared[*queue].push_back(candidate);
            else if (fitsAfter({candidate, cause}))
                return true;
        }
        return false;
    }

    bool secondRound() {
        m_candidates = m_spared;
        while (const std::optional<Branch> queue = greediest(m_root)) {
            const WorkloadRef candidate = pop(*queue);
            m_candidates.erase(*queue);
            if (allows(Strategy::InitialShare, *queue, candidate) && fitsAfter({candidate, Cause::FairSharing}))
                return true;
        }
        return false;
    }

    VictimSearch& m_search;
    QuotaTree& m_quotas;
    Branch m_root;
    std::map<Branch, std::deque<WorkloadRef>> m_candidates;
    std::map<Branch, std::deque<WorkloadRef>> m_spared;
};

std::optional<Branch> winnerAt(QuotaTree& quotas, const Contenders& heads, Branch branch) {
    if (heads.contains(branch)) return branch;
    std::optional<Branch> winner;
    std::tuple<bool, double, Rank> best;
    for (const Branch child : quotas[branch].children) {
        const auto entrant = winnerAt(quotas, heads, child);
        if (!entrant) continue;
        const Contender& head = heads.at(*entrant);
        const std::tuple standing(head.borrowing > 0, shareWith(quotas, child, *entrant, *head.usage), head.rank);
        if (winner && !(standing < best)) continue;
        winner = entrant;
        best = standing;
    }
    return winner;
}

} // namespace

Victims findFairVictims(VictimSearch& search) {
    return FairSearch(search).run();
}

double shareWith(QuotaTree& quotas, Branch branch, Branch queue, const Usage& usage) {
    quotas.add(queue, usage, 1);
    const double share = quotas.share(branch);
    quotas.add(queue, usage, -1);
    return share;
}

Branch fairestQueue(QuotaTree& quotas, const Contenders& heads, Branch root) {
    return *winnerAt(quotas, heads, root);
}

} // namespace stowage::controllers::kueue
