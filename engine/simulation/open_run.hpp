#pragma once

#include "engine/simulation/simulation.hpp"

namespace stowage::simulation {

/// Whether a run with no `until` has done all that is due within the longest such run, and is not over.
inline bool isUnsettled(const Simulation& run) {
    return !run.runInput().until && run.nextWake() > kLongestOpenRun && run.nextWake() != kNever;
}

inline Notice unsettledNotice() {
    return {.message = "the run had not settled after 30 days and was stopped there; --until, or the Scenario's until, "
                       "runs it further",
            .leavesWorkOut = true};
}

} // namespace stowage::simulation
