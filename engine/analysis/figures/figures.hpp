#pragma once

#include "engine/api/expectation.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {

struct Reading {
    std::optional<double> amount;
    bool isStillGrowing = false; ///< A wait that is not over, and so is under no upper bound.
    std::string word;            ///< In place of an amount: a state, or why there is nothing to read.
    std::string why;             ///< What holds the subject up, or the first of its workloads that waits.
};

/// The percentage of GPU time that did work; for a run that has taken no time, of GPUs.
double utilizationOf(const simulation::Frame& frame);

/// The figure that an expectation is about. `frame` is the run's, as it stands.
Reading readFigure(const simulation::Simulation& run, const simulation::Frame& frame,
                   const api::Expectation& expectation);

} // namespace stowage::analysis
