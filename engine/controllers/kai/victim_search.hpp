#pragma once

#include "engine/controllers/kai/line.hpp"
#include "engine/controllers/kai/statement.hpp"
#include "engine/controllers/kai/victim_list.hpp"

#include <unordered_set>

namespace stowage::controllers::kai {

/// The search that consolidation, reclaim and preempt share: for victims whose going would let a step in.
class VictimSearch {
public:
    VictimSearch(Cycle& cycle, Action action, Job& job, Step step, std::vector<VictimLine::Source> sources);

    /// Commits what it finds. A probe gives up after the effort that is granted, or the little that each may take.
    bool run(std::int64_t granted);
    /// How many pods it has moved about.
    std::int64_t effort() const { return m_effort; }

private:
    enum class Method : std::uint8_t { ByNode, AcrossNodes };

    /// The most pods of the step for which it finds victims.
    std::size_t findMostSolved(Method method);
    /// Looks for victims for the first pods, beside those that are settled, and settles on them.
    bool probe(Method method, std::size_t pods, bool isFinal);
    bool tryScenario(Method method, const Step& pods, const std::vector<Batch>& more, bool isFinal);
    bool placeAgain(Statement& statement, const Step& pods, std::span<const Victim> victims);
    bool isAllowed(const Step& pods, std::span<const Victim> victims);
    bool isProtected(const Job& victim);
    Sites sitesWith(std::span<const Batch> settled, std::span<const Batch> more) const;

    Cycle& m_cycle;
    Action m_action;
    Job& m_job;
    Step m_step;
    std::vector<VictimLine::Source> m_sources;
    Sites m_open;
    std::optional<Queues> m_before;
    std::vector<Batch> m_settled;
    std::unordered_set<std::uint64_t> m_failed;
    std::int64_t m_effort = 0;
    std::int64_t m_granted = 0;
    std::map<JobId, std::vector<cluster::PodId>> m_stumbles;
};

} // namespace stowage::controllers::kai
