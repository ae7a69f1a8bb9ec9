#pragma once

#include "engine/analysis/planner/problem.hpp"
#include "engine/simulation/run_input.hpp"

namespace stowage::analysis::planner {

/// Fills in what the candidates and the document's own nodes offer and cost. The input has a pool of each candidate.
void surveySupply(const std::shared_ptr<const simulation::RunInput>& runInput, Problem& problem);

/// False only if the pod is sure to be kept off those nodes, or to want more GPUs than one has.
bool mayHold(const Supply& supply, const api::PodSpec& pod);

} // namespace stowage::analysis::planner
