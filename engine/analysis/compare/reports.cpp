#include "engine/analysis/compare/reports.hpp"

#include "engine/analysis/reports/json_fields.hpp"
#include "engine/analysis/reports/text_table.hpp"
#include "engine/analysis/review/reports.hpp"
#include "engine/analysis/review/wording.hpp"
#include "engine/core/json_writer.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace stowage::analysis::compare {
namespace {

constexpr std::size_t kFewRows = 15;

using compare::spelled;

std::string spelled(const Measure& measure, std::size_t side) {
    return measure.isUnpriced[side] ? "unknown" : spelled(measure.values[side], measure.unit);
}

std::string spelledChange(const Measure& measure) {
    const std::optional<double> change = measure.change();
    const Verdict verdict = measure.verdict();
    if (verdict == Verdict::Same || !change) return verdict == Verdict::Same ? "same" : "-";
    return (*change > 0 ? "+" : "-") + spelled(std::abs(*change), measure.unit) +
           (verdict == Verdict::Better  ? " (better)"
            : verdict == Verdict::Worse ? " (worse)"
                                        : "");
}

std::string bothOf(const Measure& measure) {
    const std::string a = spelled(measure, 0), b = spelled(measure, 1);
    return a == b ? a : fmt::format("{} -> {}", a, b);
}

std::string topicTable(const std::vector<Topic>& topics) {
    std::vector<TextRow> rows{{"FIGURE", "A", "B", "CHANGE"}};
    for (const Topic& topic : topics)
        for (const Measure& each : topic.measures)
            rows.push_back({fmt::format("{:10}{}", &each == topic.measures.data() ? topic.name : "", each.label),
                            spelled(each, 0), spelled(each, 1), spelledChange(each)});
    return tabulate(std::move(rows));
}

std::string tenantTable(const std::vector<Topic>& tenants, bool isWhole) {
    std::vector<TextRow> rows{{"TENANT", "GPUS", "GPU-HOURS", "WAITING", "MEAN WAIT", "COST"}};
    for (const Topic& tenant : tenants) {
        if (!isWhole &&
            std::ranges::all_of(tenant.measures, [](const Measure& each) { return each.verdict() == Verdict::Same; }))
            continue;
        TextRow& row = rows.emplace_back(TextRow{tenant.name});
        for (const Measure& measure : tenant.measures) row.push_back(bothOf(measure));
    }
    return shortened(std::move(rows), isWhole);
}

std::string workloadTable(const std::vector<WorkloadPair>& workloads, bool isWhole) {
    const auto state = [](const std::optional<WorkloadOutcome>& side) {
        return std::string(side ? toString(side->state) : "-");
    };
    std::vector<TextRow> rows{{"WORKLOAD", "A", "B", "WAIT", "CHANGE"}};
    for (const WorkloadPair& pair : workloads)
        rows.push_back({toString(pair.key), state(pair.sides[0]), state(pair.sides[1]), bothOf(pair.wait()),
                        spelledChange(pair.wait())});
    return shortened(std::move(rows), isWhole);
}

void writeMeasure(JsonWriter& json, const Measure& measure) {
    json.key(measure.field).object([&] {
        json.field("a", measure.values[0]);
        json.field("b", measure.values[1]);
        json.field("change", measure.change());
        json.field("verdict", toString(measure.verdict()));
    });
}

void writeWorkload(JsonWriter& json, const WorkloadPair& pair) {
    review::writeKey(json, pair.key);
    for (std::size_t side = 0; side < 2; ++side) {
        json.key(side == 0 ? "a" : "b");
        const std::optional<WorkloadOutcome>& outcome = pair.sides[side];
        if (!outcome) {
            json.value(std::nullopt);
            continue;
        }
        json.object([&] {
            json.field("state", toString(outcome->state));
            json.field("why", outcome->why.empty() ? std::nullopt : std::optional(outcome->why));
        });
    }
    writeMeasure(json, pair.wait());
}

} // namespace

std::string spelled(std::optional<double> value, Unit unit) {
    if (!value) return "-";
    switch (unit) {
    case Unit::Count: return review::formatGpus(*value);
    case Unit::Seconds: return formatDuration(std::chrono::seconds(std::llround(*value)));
    case Unit::GpuHours: return fmt::format("{:.1f}", *value);
    case Unit::Percent: return fmt::format("{:.1f}%", *value);
    case Unit::Index: return fmt::format("{:.3f}", *value);
    case Unit::Money: break;
    }
    return fmt::format("{:.2f}", *value);
}

std::string shortened(std::vector<TextRow> rows, bool isWhole) {
    const std::size_t left = isWhole ? 0 : rows.size() - std::min(rows.size(), kFewRows + 1);
    rows.resize(rows.size() - left);
    std::string text = tabulate(std::move(rows));
    return left == 0 ? text : text.insert(text.size() - 1, fmt::format("and {} more (--all lists them)\n", left));
}

manifest::Read<Report> compareDocuments(const manifest::Document& a, const manifest::Document& b,
                                        const simulation::Options& options) {
    simulation::Options shared = options;
    if (!shared.until) shared.until = std::max(a.scenario().until, b.scenario().until);
    std::vector<simulation::Simulation> runs;
    runs.reserve(2);
    for (const manifest::Document* document : {&a, &b}) {
        const auto runInput = simulation::makeRunInput(*document, shared);
        if (!runInput) return tl::unexpected(runInput.error());
        runs.emplace_back(*runInput);
    }
    for (simulation::Simulation& run : runs) run.runToEnd();
    const Time end = std::max(runs[0].now(), runs[1].now());
    std::set<Notice> notices;
    for (simulation::Simulation& run : runs) {
        run.runTo(end);
        for (Notice& notice : run.notices()) notices.insert(std::move(notice));
    }
    const std::array summaries{summaryOf(runs[0]), summaryOf(runs[1])};
    return Report{compareRuns(summaries[0], summaries[1]),
                  review::differencesBetween(a, b),
                  {notices.begin(), notices.end()},
                  {summaries[0].unpriced, summaries[1].unpriced}};
}

std::string comparisonText(const Report& report, bool isWhole) {
    const Comparison& comparison = report.comparison;
    std::string text =
        report.edits.empty() ? "The two documents do not differ.\n\n" : review::differenceTable(report.edits, isWhole);
    text += topicTable(comparison.topics) + tenantTable(comparison.tenants, isWhole) +
            workloadTable(comparison.workloads, isWhole);
    std::vector<TextRow> notices{{"NOTICES"}};
    for (const Notice& notice : report.notices)
        notices.push_back({fmt::format("{}: {}", toString(notice.severity), toString(notice))});
    text += shortened(std::move(notices), isWhole);
    for (std::size_t side = 0; side < 2; ++side)
        if (!report.unpriced[side].empty())
            text += fmt::format("The cost of {} is unknown: {}.\n", side == 0 ? 'A' : 'B',
                                printable(describe(report.unpriced[side].front())));
    if (const std::string leftOut = describeLeftOut(report.notices); !leftOut.empty())
        text += leftOut + (comparison.isEven ? "\n" : " The sides differ in that, so neither is called better.\n");
    return text + fmt::format("Both runs at {}. {} fared differently.\n", formatDuration(comparison.time),
                              countOf(std::ssize(comparison.workloads), "workload"));
}

std::string comparisonJson(const Report& report) {
    const Comparison& comparison = report.comparison;
    std::string out;
    JsonWriter json(out);
    const auto writeMeasures = [&json](const Topic& topic) {
        for (const Measure& measure : topic.measures) writeMeasure(json, measure);
    };
    json.object([&] {
        json.field("apiVersion", "stowage/v1");
        json.field("kind", "Comparison");
        json.field("time", comparison.time);
        for (const Topic& topic : comparison.topics) json.key(topic.name).object([&] { writeMeasures(topic); });
        json.key("tenants").list(comparison.tenants, [&](const Topic& tenant) {
            json.object([&] {
                json.field("namespace", tenant.name);
                writeMeasures(tenant);
            });
        });
        json.key("workloads").list(comparison.workloads, [&](const WorkloadPair& pair) {
            json.object([&] { writeWorkload(json, pair); });
        });
        review::writeDifferences(json, report.edits);
        writeNotices(json, report.notices);
    });
    return out + "\n";
}

} // namespace stowage::analysis::compare
