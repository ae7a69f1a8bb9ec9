#pragma once

#include "engine/analysis/planner/problem.hpp"

namespace stowage::analysis::planner {

/// The same problem with the policy written into its document, or why that would change nothing.
Result<ProblemPtr> underPolicy(const Problem& problem, Question::Policy policy);

} // namespace stowage::analysis::planner
