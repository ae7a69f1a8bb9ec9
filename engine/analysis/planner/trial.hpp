#pragma once

#include "engine/analysis/planner/wait_watch.hpp"

#include <functional>

namespace stowage::analysis::planner {

/// One run. Designs share it where they can: one that has lost a rack is a smaller one.
struct Trial {
    Sizes sizes;
    int quotaGpus = 0; ///< 0 if the Plan sets no quotas.
    int lostOwnRack = -1;
    int seed = 0; ///< Counted from the first.

    auto operator<=>(const Trial&) const = default;
};

/// Of a run that was stopped, each number is one that the whole run would have reached or passed.
struct TrialOutcome {
    WaitFigures figures;
    std::int64_t meteredCost = 0; ///< In millionths, for each hour of the horizon.
    bool isComplete = false;
};

/// Runs trials. Each seed's demand is drawn once, and all its runs share it.
class TrialRunner {
public:
    explicit TrialRunner(const Problem& problem);

    const std::vector<Ask>& asks(int seed) const { return m_seeds[seed].asks; }
    /// Asks `goesOn` at fixed moments of simulated time. `notices`, if given, gets the run's.
    TrialOutcome run(const Trial& trial, const std::function<bool(const TrialOutcome&)>& goesOn,
                     Notices* notices = nullptr) const;

private:
    struct Seed {
        std::shared_ptr<const simulation::RunInput> runInput; ///< With a pool for every candidate.
        std::vector<Ask> asks;
        WaitWatch watch;
    };

    std::shared_ptr<simulation::RunInput> runInputOf(const Trial& trial) const;

    const Problem& m_problem;
    std::vector<Seed> m_seeds;
};

} // namespace stowage::analysis::planner
