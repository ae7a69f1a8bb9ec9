#pragma once

#include "engine/analysis/schedulers/contest.hpp"
#include "views/theme/theme.hpp"

#include <QString>

namespace stowage::views {

struct StandingCell {
    QString text;
    std::optional<double> share; ///< Of the largest in its line, for a bar.
    Tone tone = Tone::Plain;     ///< Good for the best.
    QString tip;
};

/// A line of a table that has a column for each side.
struct StandingLine {
    QString label;
    QString detail;
    std::vector<StandingCell> cells; ///< None in a heading.
};

/// A side keeps its colour everywhere. The document's own is grey.
QColor colourOfSide(std::size_t side);
StandingLine lineOf(const analysis::schedulers::Figure& figure);
std::vector<StandingLine> figureLines(const analysis::schedulers::Report& report);
std::vector<StandingLine> tenantLines(const analysis::schedulers::Report& report);
/// One for each of the first `most` workloads that fare differently.
std::vector<StandingLine> workloadLines(const analysis::schedulers::Report& report, std::size_t most);

} // namespace stowage::views
