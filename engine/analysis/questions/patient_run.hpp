#pragma once

#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {

/// Asked often. False gives the work up.
using KeepGoing = std::function<bool()>;

/// Runs to `time`, or else to the end. False if it was given up.
inline bool runWhile(simulation::Simulation& run, std::optional<Time> time, const KeepGoing& keepGoing) {
    const Time last = time.value_or(run.runInput().until.value_or(simulation::kLongestOpenRun));
    while (keepGoing) {
        if (!keepGoing()) return false;
        if (run.step()) continue;
        if (run.nextWake() > last) break;
        run.moveClockTo(run.nextWake());
    }
    time ? run.runTo(*time) : run.runToEnd();
    return true;
}

} // namespace stowage::analysis
