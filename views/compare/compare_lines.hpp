#pragma once

#include "engine/analysis/compare/comparison.hpp"
#include "engine/analysis/review/diff.hpp"
#include "views/compare/figure_table.hpp"
#include "views/lists/row_list.hpp"

namespace stowage::views {

std::string spokenAs(std::optional<double> value, analysis::compare::Unit unit);
/// A heading for each, then its measures. With `onlyChanged`, a topic in which nothing differs is left out.
std::vector<FigureLine> linesOf(const std::vector<analysis::compare::Topic>& topics, bool onlyChanged);
/// One figure each for waiting, use, fairness and cost. At time zero they are of the moment, not of the run.
std::vector<FigureLine> headlinesOf(const analysis::compare::Comparison& comparison);
Row rowOf(const analysis::compare::WorkloadPair& pair);
Row rowOf(const analysis::review::Difference& difference);

} // namespace stowage::views
