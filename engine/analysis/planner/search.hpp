#pragma once

#include "engine/analysis/planner/judge.hpp"

namespace stowage::analysis::planner {

/// Finds the design of one problem that ranks first.
class Search {
public:
    /// With a bar, only a design that beats it is looked for.
    Search(ProblemPtr problem, TrialResults& results, Supervisor& supervisor, std::optional<Rank> bar = {});

    /// Measures a few likely designs, to set a first bar. They are the same few whatever the results holds.
    std::vector<Design> scout();
    /// Judges every design of the shard that could beat the bar, up to the Plan's effort.
    void sweep(const std::string& stage, Shard shard);

    Rank best() const { return *m_bar.get(); }
    DesignCounts tally() const;
    /// Likely designs, by rising cost: each has more headroom than any that is cheaper.
    const std::vector<std::size_t>& ladder() const { return m_ladder; }
    Judge& judge() { return m_judge; }

private:
    void buildLadder();
    /// By falling headroom.
    std::vector<std::size_t> contenders() const;

    ProblemPtr m_problem;
    Supervisor& m_supervisor;
    Judge m_judge;
    RankToBeat m_bar;
    std::vector<double> m_headroom;
    std::vector<std::size_t> m_ladder;
    std::vector<bool> m_isTried;
};

} // namespace stowage::analysis::planner
