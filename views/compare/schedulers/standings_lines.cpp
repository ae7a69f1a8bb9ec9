#include "views/compare/schedulers/standings_lines.hpp"

#include "engine/analysis/schedulers/reports.hpp"
#include "engine/core/text.hpp"
#include "views/compare/compare_lines.hpp"
#include "views/theme/text.hpp"

namespace stowage::views {

using analysis::schedulers::Fate;
using analysis::schedulers::Figure;
using analysis::schedulers::Report;

QColor colourOfSide(std::size_t side) {
    return side == 0 ? mixed(theme().muted, theme().panel, 0.25) : theme().series[(side - 1) % theme().series.size()];
}

StandingLine lineOf(const Figure& figure) {
    using analysis::compare::Unit;
    double most = figure.unit == Unit::Percent ? 100 : figure.unit == Unit::Index ? 1 : 0;
    for (const std::optional<double>& value : figure.values) most = std::max(most, value.value_or(0));
    StandingLine line{figure.label};
    for (std::size_t side = 0; side < figure.values.size(); ++side) {
        const std::optional<double>& value = figure.values[side];
        // Fractions of an hour are noise beside thousands.
        const auto shown = value && figure.unit == Unit::GpuHours && *value >= 100 ? std::round(*value) : value;
        line.cells.push_back({qstr(spokenAs(shown, figure.unit)),
                              value ? std::optional(most > 0 ? *value / most : 0) : std::nullopt,
                              figure.isBest[side] ? Tone::Good : Tone::Plain});
    }
    return line;
}

std::vector<StandingLine> figureLines(const Report& report) {
    std::vector<StandingLine> lines;
    for (const analysis::schedulers::Section& topic : report.topics) {
        lines.push_back({qstr(capitalized(topic.name))});
        for (const Figure& figure : topic.figures) lines.push_back(lineOf(figure));
    }
    return lines;
}

std::vector<StandingLine> tenantLines(const Report& report) {
    std::vector<StandingLine> lines;
    for (const auto& [index, section] : report.byTenant) {
        lines.push_back({qstr(section.name), qstr(describeShare(report.tenants[index]))});
        for (const Figure& figure : section.figures)
            if (isHeadlineOfTenant(figure)) lines.push_back(lineOf(figure));
    }
    return lines;
}

std::vector<StandingLine> workloadLines(const Report& report, std::size_t most) {
    std::vector<StandingLine> lines;
    for (const auto& workload : std::span(report.workloads).first(std::min(most, report.workloads.size()))) {
        std::vector<const Fate*> fates;
        Duration longest{1};
        for (std::size_t side = 0; side < report.sides.size(); ++side) {
            const int index = workload.fates[side];
            fates.push_back(index < 0 ? nullptr : &report.sides[side].outcome.fates[index]);
            if (fates.back()) longest = std::max(longest, fates.back()->wait);
        }
        StandingLine& line = lines.emplace_back(StandingLine{qstr(workload.key.name), qstr(workload.key.ns)});
        for (const Fate* fate : fates) {
            if (!fate) {
                line.cells.push_back({"–"});
                continue;
            }
            const bool hasFailed = fate->state == cluster::WorkloadState::Failed;
            line.cells.push_back(
                {hasFailed          ? "failed"
                 : fate->hasStarted ? qstr(spoken(fate->wait))
                                    : "never started",
                 toSeconds(fate->wait) / toSeconds(longest),
                 hasFailed          ? Tone::Bad
                 : fate->hasStarted ? Tone::Plain
                                    : Tone::Warning,
                 dotted({fmt::format("{} at the end", toString(fate->state)),
                         fate->preemptions > 0 ? spokenCount(fate->preemptions, "pod") + " preempted" : "",
                         fate->why})});
        }
    }
    return lines;
}

} // namespace stowage::views
