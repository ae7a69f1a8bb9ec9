#pragma once

#include "engine/analysis/planner/supervision.hpp"
#include "engine/analysis/planner/trial_results.hpp"

namespace stowage::analysis::planner {

/// Empty if it was cancelled. What the results hold already saves runs, and changes nothing else.
std::optional<Answer> solve(const ProblemPtr& problem, const Supervision& supervision, ShardResults& shardResults);
std::optional<Answer> solve(const ProblemPtr& problem, const Supervision& supervision = {});

/// Does one part of the sweeps, and gives the text that readShards takes. Empty if it was cancelled.
std::optional<std::string> solveShard(const ProblemPtr& problem, Shard shard, const Supervision& supervision = {});

} // namespace stowage::analysis::planner
