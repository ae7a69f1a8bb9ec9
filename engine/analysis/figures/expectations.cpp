#include "engine/analysis/figures/expectations.hpp"

#include "engine/analysis/figures/figures.hpp"
#include "engine/analysis/questions/patient_run.hpp"
#include "engine/core/json_writer.hpp"
#include "engine/core/left_out.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/document/document.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace stowage::analysis {
namespace {

using api::Expectation;

/// Amounts are compared as they are shown, so that a sum of shares or of prices can equal what was written.
double rounded(double amount) {
    return std::round(amount * 1000) / 1000;
}

std::string spell(double amount, Expectation::Unit unit) {
    if (unit == Expectation::Unit::Seconds) return formatDuration(Duration(std::llround(amount * 1000)));
    return fmt::format("{:.15g}", rounded(amount));
}

std::string describeWanted(const Expectation& expectation) {
    const Expectation::Unit unit = expectation.facts().unit;
    const std::optional<double>&least = expectation.atLeast, &most = expectation.atMost;
    if (unit == Expectation::Unit::Word) return expectation.word;
    if (least && most)
        return *least == *most ? spell(*least, unit)
                               : fmt::format("from {} to {}", spell(*least, unit), spell(*most, unit));
    return least ? "at least " + spell(*least, unit) : "at most " + spell(most.value_or(0), unit);
}

std::string describeSubject(const Expectation& expectation) {
    if (expectation.scope == Expectation::Scope::Cluster) return {};
    if (expectation.scope == Expectation::Scope::Workload) return " of " + toString(expectation.subject);
    return fmt::format(" of {} {}", toString(expectation.scope), expectation.subject.name);
}

Outcome judgeOne(const simulation::Simulation& run, const simulation::Frame& frame, const Expectation& expectation) {
    Outcome outcome{.expectation = expectation, .at = run.now()};
    outcome.expected =
        fmt::format("{}{} is {}", expectation.facts().name, describeSubject(expectation), describeWanted(expectation));
    const Reading reading = readFigure(run, frame, expectation);
    if (reading.amount) {
        const double amount = rounded(*reading.amount);
        outcome.holds = amount >= rounded(expectation.atLeast.value_or(amount)) &&
                        amount <= rounded(expectation.atMost.value_or(amount));
        outcome.holds = outcome.holds && !(reading.isStillGrowing && expectation.atMost);
        outcome.found = spell(amount, expectation.facts().unit) + (reading.isStillGrowing ? ", and still waiting" : "");
    } else {
        outcome.holds = reading.word == expectation.word;
        outcome.found = reading.word;
    }
    if (!outcome.holds) outcome.why = reading.why;
    return outcome;
}

Outcome failureOf(const Notice& leftOut, Time at) {
    return {.expectation = {.location = leftOut.location},
            .at = at,
            .expected = "the run covers all of the work",
            .found = toString(withoutFolder(leftOut))};
}

} // namespace

std::vector<Outcome> judge(const simulation::Simulation& ended, std::span<const Expectation> expectations,
                           const std::function<bool()>& keepGoing) {
    std::map<Time, std::vector<std::size_t>> dueAt;
    for (std::size_t i = 0; i < expectations.size(); ++i) dueAt[expectations[i].at.value_or(ended.now())].push_back(i);
    std::vector<Outcome> outcomes(expectations.size());
    std::optional<simulation::Simulation> again;
    for (const auto& [time, due] : dueAt) {
        if (time != ended.now() && !again)
            again.emplace(std::make_shared<const simulation::RunInput>(ended.runInput()));
        if (time != ended.now() && !runWhile(*again, time, keepGoing)) return {};
        const simulation::Simulation& run = time == ended.now() ? ended : *again;
        const auto frame = buildFrame(run, nullptr);
        for (const std::size_t i : due) outcomes[i] = judgeOne(run, *frame, expectations[i]);
    }
    // Past the end it can meet limits that the first run did not.
    if (again && leftOutAmong(ended.notices()).empty())
        for (const Notice& notice : leftOutAmong(again->notices())) outcomes.push_back(failureOf(notice, again->now()));
    return outcomes;
}

void addMisreadings(const manifest::Document& document, const simulation::Simulation& ended,
                    std::vector<Outcome>& outcomes) {
    std::set<std::pair<SourceLocation, std::string>> said;
    for (const Outcome& outcome : outcomes) said.emplace(outcome.expectation.location, outcome.found);
    const auto add = [&](const Notice& notice) {
        if (notice.severity != Severity::Info && !notice.leavesWorkOut &&
            said.emplace(notice.location, notice.message).second)
            outcomes.push_back({.expectation = {.location = notice.location},
                                .expected = "all that is written is understood",
                                .found = notice.message});
    };
    for (const manifest::ManifestPtr& each : document.manifests())
        if (each->key.group == "stowage" && isOneOf(each->key.kind.view(), "Scenario Lesson"))
            std::ranges::for_each(each->notices, add);
    for (const Notice& notice : ended.notices())
        if (notice.isOfIdleEntry) add(notice);
    for (const Notice& notice : leftOutAmong(ended.notices()))
        if (Outcome failure = failureOf(notice, ended.now()); said.emplace(notice.location, failure.found).second)
            outcomes.push_back(std::move(failure));
}

std::vector<Outcome> check(const manifest::Document& document, const simulation::Simulation& ended,
                           std::span<const Expectation> expectations, const std::function<bool()>& keepGoing) {
    std::vector<Outcome> outcomes = judge(ended, expectations, keepGoing);
    if (!outcomes.empty()) addMisreadings(document, ended, outcomes);
    return outcomes;
}

std::vector<Outcome> runAndCheck(const manifest::Document& document,
                                 std::shared_ptr<const simulation::RunInput> runInput,
                                 std::span<const Expectation> expectations, const std::function<bool()>& keepGoing) {
    simulation::Simulation run(std::move(runInput));
    if (!runWhile(run, std::nullopt, keepGoing)) return {};
    return check(document, run, expectations, keepGoing);
}

int countFailed(std::span<const Outcome> outcomes) {
    return static_cast<int>(std::ranges::count(outcomes, false, &Outcome::holds));
}

std::string summarise(std::span<const Outcome> outcomes) {
    const int failed = countFailed(outcomes);
    if (outcomes.size() == 1) return failed == 0 ? "The expectation holds" : "The expectation fails";
    if (failed == 0) return fmt::format("All {} expectations hold", outcomes.size());
    return fmt::format("{} of {} expectations {}", failed, outcomes.size(), failed == 1 ? "fails" : "fail");
}

std::string outcomesText(std::span<const Outcome> outcomes) {
    std::string text;
    for (const Outcome& outcome : outcomes) {
        const Expectation& expectation = outcome.expectation;
        const std::string claim = fmt::format("{}{}at {}, {}", expectation.title, expectation.title.empty() ? "" : ": ",
                                              formatDuration(outcome.at), outcome.expected);
        text += (outcome.holds ? "ok    " : "FAIL  ") +
                printable(toString(Notice{.location = expectation.location, .message = claim})) + "\n";
        if (!outcome.holds) text += fmt::format("      found: {}\n", printable(outcome.found));
        if (!outcome.why.empty()) text += fmt::format("      {}\n", printable(outcome.why));
    }
    return fmt::format("{}\n{}.\n", text, summarise(outcomes));
}

std::string outcomesJson(std::span<const Outcome> outcomes) {
    std::string text;
    JsonWriter json(text);
    json.object([&] {
        json.field("apiVersion", "stowage/v1");
        json.field("kind", "Check");
        json.field("passed", countFailed(outcomes) == 0);
        json.key("expectations").list(outcomes, [&json](const Outcome& outcome) {
            json.object([&] {
                json.field("title", outcome.expectation.title);
                json.field("file", outcome.expectation.location.file);
                json.field("line", outcome.expectation.location.line);
                json.field("at", outcome.at);
                json.field("holds", outcome.holds);
                json.field("expected", outcome.expected);
                json.field("found", outcome.found);
                json.field("why", outcome.why);
            });
        });
    });
    return text + '\n';
}

} // namespace stowage::analysis
