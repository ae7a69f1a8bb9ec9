#pragma once

#include "engine/analysis/compare/comparison.hpp"
#include "engine/analysis/reports/text_table.hpp"
#include "engine/analysis/review/diff.hpp"

namespace stowage::analysis::compare {

/// Two documents, each run to its end.
struct Report {
    Comparison comparison;
    std::vector<review::Difference> edits; ///< From A to B.
    Notices notices;                       ///< Of both runs, each once.
    std::array<std::vector<Unpriced>, 2> unpriced;
};

/// Both stop at one moment: the options' `until`, or else the later of the Scenarios', or else where the longer ends.
manifest::Read<Report> compareDocuments(const manifest::Document& a, const manifest::Document& b,
                                        const simulation::Options& options);

std::string spelled(std::optional<double> value, Unit unit);
/// A table of the first few rows, with how many it leaves out.
std::string shortened(std::vector<TextRow> rows, bool isWhole);

/// It lists only the first few of a long list, unless `isWhole`.
std::string comparisonText(const Report& report, bool isWhole);
std::string comparisonJson(const Report& report);

} // namespace stowage::analysis::compare
