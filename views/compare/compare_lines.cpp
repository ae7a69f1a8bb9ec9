#include "views/compare/compare_lines.hpp"

#include "engine/core/text.hpp"
#include "views/theme/text.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::views {
namespace {

using namespace analysis::compare;

QString changeOf(const Measure& measure) {
    if (!measure.change() && (measure.isUnpriced[0] || measure.isUnpriced[1])) return "unknown";
    const double change = measure.change().value_or(0);
    const std::string size = measure.unit == Unit::Percent ? fmt::format("{:.1f} pt", std::abs(change))
                                                           : spokenAs(std::abs(change), measure.unit);
    return change == 0 ? "" : qformat("{}{}", change > 0 ? "+" : "−", size);
}

Tone toneOf(Verdict verdict) {
    return verdict == Verdict::Better ? Tone::Good : verdict == Verdict::Worse ? Tone::Bad : Tone::Plain;
}

FigureLine lineOf(const Measure& measure) {
    const auto of = [&measure](std::size_t side) {
        return qstr(measure.isUnpriced[side] ? "unknown" : spokenAs(measure.values[side], measure.unit));
    };
    return {measure.label, {of(0), of(1), changeOf(measure)}, toneOf(measure.verdict())};
}

std::string standingOf(const char* side, const std::optional<WorkloadOutcome>& outcome) {
    if (!outcome) return fmt::format("not in {}", side);
    const std::string text = fmt::format("{}: {}", side, toString(outcome->state));
    if (outcome->wait.value_or(Duration{0}) == Duration{0}) return text;
    return fmt::format("{}, {} {}", text, outcome->state == cluster::WorkloadState::Waiting ? "so far" : "waited",
                       spoken(*outcome->wait));
}

} // namespace

std::string spokenAs(std::optional<double> value, Unit unit) {
    if (!value) return "–";
    switch (unit) {
    case Unit::Seconds: return spoken(std::chrono::seconds(std::llround(*value)));
    case Unit::Percent: return fmt::format("{:.1f}%", *value);
    case Unit::Index: return fmt::format("{:.3f}", *value);
    case Unit::Money: return spokenMoney(*value);
    default: return spokenNumber(*value);
    }
}

std::vector<FigureLine> linesOf(const std::vector<Topic>& topics, bool onlyChanged) {
    std::vector<FigureLine> lines;
    for (const Topic& topic : topics) {
        if (onlyChanged &&
            std::ranges::all_of(topic.measures, [](const Measure& each) { return each.verdict() == Verdict::Same; }))
            continue;
        lines.push_back({qstr(topic.name), {"A", "B", "Change"}, {}, true});
        for (const Measure& each : topic.measures) lines.push_back(lineOf(each));
    }
    return lines;
}

std::vector<FigureLine> headlinesOf(const Comparison& comparison) {
    const char* fields = comparison.time > Time{0} ? "meanWait utilisation jainIndex cost"
                                                   : "gpusWaitedFor gpusAllocated jainIndex costPerHour";
    std::vector<FigureLine> lines;
    for (const Topic& topic : comparison.topics)
        for (const Measure& each : topic.measures)
            if (isOneOf(each.field, fields)) lines.push_back(lineOf(each));
    return lines;
}

Row rowOf(const WorkloadPair& pair) {
    const Measure wait = pair.wait();
    return {dotted({pair.key.name.view(), pair.key.ns.view()}),
            dotted({standingOf("A", pair.sides[0]), standingOf("B", pair.sides[1])}), changeOf(wait),
            toneOf(wait.verdict())};
}

Row rowOf(const analysis::review::Difference& difference) {
    constexpr std::array kTones{Tone::Good, Tone::Bad, Tone::Accent};
    const api::ObjectKey& key = difference.key;
    return {qstr(key.name), dotted({key.kind.view(), key.ns.view(), difference.detail}).replace(" -> ", " → "),
            qstr(toString(difference.change)), kTones[static_cast<std::size_t>(difference.change)]};
}

} // namespace stowage::views
