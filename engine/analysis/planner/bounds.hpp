#pragma once

#include "engine/analysis/planner/trial.hpp"

namespace stowage::analysis::planner {

/// What arithmetic says of a design before it is run. One more node can lengthen a wait, so nothing here reasons from
/// one design to another: each bound holds under any scheduler.
class Bounds {
public:
    Bounds(const Problem& problem, const TrialRunner& runner);

    /// kNever where too many jobs have no node that they could go on; otherwise 0.
    WaitFigures certainFigures(const Sizes& sizes) const;
    /// Whether on some seed there are too few GPUs for every target to be met.
    bool mustMiss(const Sizes& sizes) const;
    /// GPUs over what the work asks for at busy times, where that is tightest. It orders the search, and rules out
    /// nothing.
    double headroom(const Sizes& sizes) const;

    /// A bit for each candidate, then one for the document's own nodes.
    using PoolMask = unsigned;

private:
    /// The work that can only go on these pools.
    struct ConfinedWork {
        PoolMask homes = 0;
        double tooFewUnits = -1;
        double busyGpus = 0;
    };

    double total(PoolMask homes, const Sizes& sizes, double (*amount)(const Supply&)) const;
    void addSeed(const std::vector<Ask>& asks);

    const Problem& m_problem;
    Supply m_own;
    std::vector<ConfinedWork> m_confined;
    /// For each set of pools that have nodes.
    std::vector<WaitFigures> m_certain;
};

} // namespace stowage::analysis::planner
