#pragma once

#include "engine/api/plan_question.hpp"
#include "engine/simulation/run_input.hpp"

namespace stowage::analysis::planner {

/// A job, or a service from one change of its size to the next.
struct Ask {
    const api::Object* workload = nullptr;
    std::shared_ptr<const api::PodSpec> pod; ///< That of its pods which want most GPUs.
    bool isService = false;
    bool isRun = false; ///< One of those of a CronJob, which is the `workload`.
    /// Its place among the question's targets, where inference comes last; -1 if none is for it.
    int target = -1;
    Time from{0};
    Time to{0};      ///< If it never waits. Not past the horizon.
    int gpus = 0;    ///< A partition counts as one.
    double load = 0; ///< A partition counts as less.
    /// Whenever it does not wait, it is sure to hold `heldUnits` of a GPU resource. Only such asks enter a bound.
    bool isPlain = false;
    int heldUnits = 0;
};

/// What a run asks of the cluster up to the horizon. It points into the input.
std::vector<Ask> takeCensus(const simulation::RunInput& runInput, const api::PlanQuestion& question, Time horizon);

/// How many of that many jobs may wait longer than their 95th percentile, by nearest rank.
constexpr std::size_t allowedLate(std::size_t jobs) {
    return jobs - (jobs * 95 + 99) / 100;
}

} // namespace stowage::analysis::planner
