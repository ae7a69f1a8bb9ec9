#include "engine/controllers/kueue/preemption.hpp"

#include "engine/controllers/kueue/fair_sharing.hpp"
#include "engine/controllers/kueue/topology_placement.hpp"

namespace stowage::controllers::kueue {
namespace {

using Policy = api::kueue::Victims;
using Cause = Victim::Cause;

bool isLeaving(const Workload& wl) {
    return wl.stage == Workload::Stage::Leaving;
}

template <typename Item, typename Leaves>
void leavingFirst(std::vector<Item>& items, Leaves leaves) {
    if (std::ranges::any_of(items, leaves)) std::stable_partition(items.begin(), items.end(), leaves);
}

/// Preemption without fair sharing.
class ClassicSearch {
public:
    explicit ClassicSearch(VictimSearch& search) : m_search(search), m_quotas(search.state.quotas) {}

    Victims run() {
        const bool mayReclaim =
            m_search.policy.preemptsWhileBorrowing || std::ranges::all_of(m_search.contested(), [this](Slot slot) {
                return m_quotas.cell(m_search.home, slot).usage < m_quotas.cell(m_search.home, slot).nominal;
            });
        if (m_search.policy.withinCohort != Policy::Never) gatherFromCohorts(mayReclaim);
        const bool hasOthers = !m_candidates.empty();
        const bool isEntitled = hasOthers && m_candidates[0].entitled;
        for (const WorkloadRef id : m_search.candidatesIn(m_search.home))
            m_candidates.push_back({{id, Cause::Priority}, m_search.home, true});

        leavingFirst(m_candidates,
                     [this](const Candidate& c) { return isLeaving(m_search.state.workloads.peek(c.victim.wl)); });

        if (!hasOthers || !mayReclaim) return attempt(true);
        const bool borrowsFirst = m_search.policy.preemptsWhileBorrowing || isEntitled;
        Victims victims = attempt(borrowsFirst);
        return victims.empty() ? attempt(!borrowsFirst) : victims;
    }

private:
    struct Candidate {
        Victim victim;
        Branch common = 0;     ///< The lowest branch that holds it and the preemptor.
        bool entitled = false; ///< The preemptor is within nominal quota somewhere below that.
    };

    bool isWithinQuotaAt(Branch branch) const {
        return std::ranges::all_of(m_search.usage(), [&](const Charge& charge) {
            return m_quotas.contains(branch, m_quotas.lowestHolder(m_search.home, charge));
        });
    }

    void gatherFromCohorts(bool mayReclaim) {
        for (Branch below = m_search.home; m_quotas[below].parent; below = *m_quotas[below].parent) {
            const Branch common = *m_quotas[below].parent;
            const bool entitled = isWithinQuotaAt(below);
            if (!entitled && !mayReclaim) continue;
            for (const Branch child : m_quotas[common].children)
                if (child != below) gather(child, common, entitled);
        }
        std::ranges::sort(m_candidates, [this](const Candidate& a, const Candidate& b) {
            return a.entitled != b.entitled ? a.entitled : m_search.goesBefore(a.victim.wl, b.victim.wl);
        });
    }

    void gather(Branch branch, Branch common, bool entitled) {
        if (!m_search.isOverNominal(branch)) return;
        for (const Branch child : m_quotas[branch].children) gather(child, common, entitled);
        if (branch >= m_search.state.queues.size()) return;
        for (const WorkloadRef id : m_search.candidatesIn(branch)) {
            const std::int64_t priority = m_search.state.workloads.peek(id).priority();
            const bool whileBorrowing = !entitled && m_search.policy.preemptsWhileBorrowing &&
                                        priority < m_search.preemptor.priority() &&
                                        priority <= m_search.policy.maxPriorityThreshold.value_or(priority);
            m_candidates.push_back(
                {{id, whileBorrowing ? Cause::ReclaimWhileBorrowing : Cause::Reclaim}, common, entitled});
        }
    }

    bool isFairGame(const Candidate& candidate, bool mayBorrow) const {
        if (mayBorrow && !candidate.entitled && candidate.victim.cause == Cause::Reclaim) return false;
        for (Branch at = *m_search.state.workloads.peek(candidate.victim.wl).queue; at != candidate.common;
             at = *m_quotas[at].parent)
            if (!m_search.isOverNominal(at)) return false;
        return true;
    }

    Victims attempt(bool mayBorrow) {
        for (const Candidate& candidate : m_candidates) {
            if (!isFairGame(candidate, mayBorrow)) continue;
            m_search.take(candidate.victim);
            if (m_search.fits(mayBorrow)) return m_search.trim(mayBorrow);
        }
        m_search.restoreAll();
        return {};
    }

    VictimSearch& m_search;
    const QuotaTree& m_quotas;
    std::vector<Candidate> m_candidates;
};

} // namespace

VictimSearch::VictimSearch(State& of, const cluster::Cluster& cluster, const Workload& wl, Assignment& assignment,
                           const std::vector<Slot>& contested)
    : state(of), preemptor(wl), home(*wl.queue), policy(*of.queues[home].spec), m_cluster(cluster),
      m_assignment(assignment), m_contested(contested) {}

bool VictimSearch::isOverNominal(Branch branch) const {
    return std::ranges::any_of(m_contested, [&](Slot slot) { return state.quotas.borrows(branch, slot); });
}

std::vector<WorkloadRef> VictimSearch::candidatesIn(Branch queue) const {
    const Policy allowed = queue == home ? policy.withinQueue : policy.withinCohort;
    std::vector<WorkloadRef> found;
    if (allowed == Policy::Never) return found;
    for (const auto& [priority, order, id] : state.queues[queue].holders) {
        const Workload& other = state.workloads.peek(id);
        if (allowed != Policy::Any && priority >= preemptor.priority()) {
            if (allowed == Policy::LowerPriority || priority > preemptor.priority()) break;
            if (other.rank < preemptor.rank) continue;
        }
        if (std::ranges::any_of(other.assignment.usage, [this](const Charge& charge) {
                return charge.amount > 0 && std::ranges::count(m_contested, charge.slot) > 0;
            }))
            found.push_back(id);
    }
    leavingFirst(found, [this](WorkloadRef id) { return isLeaving(state.workloads.peek(id)); });
    return found;
}

bool VictimSearch::goesBefore(WorkloadRef a, WorkloadRef b) const {
    const auto order = [this](const Workload& t) {
        return std::tuple(!isLeaving(t), t.queue == home, t.priority(), -t.reservation);
    };
    return order(state.workloads.peek(a)) < order(state.workloads.peek(b));
}

void VictimSearch::count(WorkloadRef victim, int sign) {
    const Workload& wl = state.workloads.peek(victim);
    state.quotas.add(*wl.queue, wl.assignment.usage, sign);
    if (!m_placesOwed.empty() && m_placesOwed.back() == std::pair(victim, -sign))
        m_placesOwed.pop_back();
    else
        m_placesOwed.emplace_back(victim, sign);
}

void VictimSearch::settleDomains() {
    for (const auto& [victim, sign] : m_placesOwed)
        state.occupy(state.workloads[victim], state.workloads[victim].assignment, sign);
    m_placesOwed.clear();
}

void VictimSearch::take(Victim victim) {
    count(victim.wl, -1);
    m_taken.push_back(victim);
}

void VictimSearch::restoreAll() {
    for (; !m_taken.empty(); m_taken.pop_back()) count(m_taken.back().wl, 1);
    settleDomains();
}

bool VictimSearch::fits(bool mayBorrow) {
    const auto borrows = [this](const Charge& c) { return state.quotas.borrows(home, c.slot, c.amount); };
    if ((!mayBorrow && std::ranges::any_of(usage(), borrows)) || !state.quotas.fits(home, usage())) return false;
    if (m_assignment.sets.empty()) return true;
    settleDomains();
    return !assignDomains(state, m_cluster, preemptor, m_assignment, false);
}

Victims VictimSearch::trim(bool mayBorrow) {
    for (std::size_t i = m_taken.size() - 1; i-- > 0;) {
        count(m_taken[i].wl, 1);
        if (fits(mayBorrow))
            m_taken.erase(m_taken.begin() + static_cast<std::ptrdiff_t>(i));
        else
            count(m_taken[i].wl, -1);
    }
    // The last trial may have been one that failed, and left no domains.
    fits(mayBorrow);
    return m_taken;
}

Victims findVictims(State& state, const cluster::Cluster& cluster, const Workload& wl, Assignment& assignment,
                    const std::vector<Slot>& contested) {
    VictimSearch search(state, cluster, wl, assignment, contested);
    return state.sharesFairly() ? findFairVictims(search) : ClassicSearch(search).run();
}

int borrowingWithout(State& state, const Workload& wl, const Usage& usage, const Victims& victims) {
    const auto countVictims = [&](int sign) {
        for (const Victim& victim : victims)
            state.quotas.add(*state.workloads[victim.wl].queue, state.workloads[victim.wl].assignment.usage, sign);
    };
    countVictims(-1);
    const int height = state.quotas.borrowingFor(*wl.queue, usage);
    countVictims(1);
    return height;
}

} // namespace stowage::controllers::kueue
