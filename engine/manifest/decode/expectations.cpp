#include "engine/manifest/decode/expectations.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::manifest {
namespace {

using api::Expectation;

constexpr std::string_view kOtherFields = "title at workload namespace pool";
constexpr std::size_t kMostExpectations = 1000;

void decodeSubject(const Field& entry, Expectation& expectation) {
    const Field workload = entry["workload"], ns = entry["namespace"], pool = entry["pool"];
    if (pool && (workload || ns)) pool.fail("cannot be given with a workload or a namespace");
    for (const std::string_view key : {"workload", "namespace", "pool", "at"})
        if (entry.value().find(key)) entry[key].required();
    expectation.scope = workload ? Expectation::Scope::Workload
                        : ns     ? Expectation::Scope::Namespace
                        : pool   ? Expectation::Scope::Pool
                                 : Expectation::Scope::Cluster;
    expectation.subject.name = (pool ? pool : ns).name();
    if (!workload) return;
    const std::vector<std::string_view> parts = split(workload.text(), '/');
    if (parts.size() == 2 || (parts.size() == 3 && !ns))
        expectation.subject = {
            {}, Name(parts[0]), parts.size() == 3 ? Name(parts[1]) : ns.name("default"), Name(parts.back())};
    else if (!workload.text().empty())
        workload.fail(parts.size() == 3 ? "names its namespace twice" : "must be KIND/NAMESPACE/NAME or KIND/NAME");
}

double decodeBound(const Field& field, Expectation::Unit unit) {
    if (unit == Expectation::Unit::Number) return field.required().number();
    return field.value().text() == "0" ? 0 : toSeconds(field.required().duration().value_or(Duration{0}));
}

void decodeWanted(const Field& field, Expectation& expectation) {
    const Expectation::FigureFacts& facts = expectation.facts();
    if (facts.unit == Expectation::Unit::Word) {
        expectation.word = split(facts.words, ' ')[field.required().oneOf(facts.words, std::size_t{0})];
        return;
    }
    if (!field.value().isMap()) {
        expectation.atLeast = expectation.atMost = decodeBound(field, facts.unit);
        return;
    }
    for (const Field& bound : field.members()) {
        if (!isOneOf(bound.key(), "atLeast atMost")) bound.fail("is neither atLeast nor atMost");
        (bound.key() == "atLeast" ? expectation.atLeast : expectation.atMost) = decodeBound(bound, facts.unit);
    }
    if (!expectation.atLeast && !expectation.atMost) field.fail("must have atLeast or atMost");
    if (expectation.atMost && expectation.atLeast > expectation.atMost)
        field["atMost"].fail("must not be below atLeast");
}

std::vector<std::string_view> figuresOf(Expectation::Scope scope) {
    std::vector<std::string_view> names;
    for (const Expectation::FigureFacts& facts : Expectation::kFigures)
        if (isOneOf(toString(scope), facts.scopes)) names.push_back(facts.name);
    return names;
}

/// A name that is not known is a fault here, not a notice: a check that is skipped would pass.
void decodeExpectation(const Field& entry, std::vector<Expectation>& expectations) {
    Expectation expectation{.title = std::string(entry["title"].text()), .at = entry["at"].duration()};
    decodeSubject(entry, expectation);
    const std::vector<std::string_view> known = figuresOf(expectation.scope);
    bool hasFigure = false;
    for (const Field& field : entry.members()) {
        if (isOneOf(field.key(), kOtherFields)) continue;
        hasFigure = true;
        if (std::ranges::count(known, field.key()) == 0) {
            const std::string_view nearest = nearestWord(field.key(), known);
            field.fail(fmt::format("is not a figure of a {}; {}", toString(expectation.scope),
                                   nearest.empty() ? fmt::format("these are: {}", fmt::join(known, " "))
                                                   : fmt::format("did you mean {}?", nearest)));
            continue;
        }
        Expectation& one = expectations.emplace_back(expectation);
        one.location = field.location();
        one.figure = static_cast<Expectation::Figure>(
            std::ranges::find(Expectation::kFigures, field.key(), &Expectation::FigureFacts::name) -
            Expectation::kFigures.begin());
        decodeWanted(field, one);
    }
    if (!hasFigure) entry.fail(fmt::format("must name at least one of these figures: {}", fmt::join(known, " ")));
}

} // namespace

std::vector<Expectation> decodeExpectations(const Field& list) {
    std::vector<Expectation> expectations;
    const std::vector<Field> entries = list.items();
    if (entries.size() > kMostExpectations)
        list.fail("has more than the limit of 1,000 entries");
    else
        for (const Field& entry : entries) decodeExpectation(entry, expectations);
    return expectations;
}

std::vector<Expectation> expectationsOf(const Document& document) {
    const ManifestPtr scenario = document.scenarioManifest();
    if (!scenario) return {};
    const Value tree = scenario->tree();
    Findings findings{&tree, scenario->location.file};
    std::vector<Expectation> expectations = decodeExpectations(Field(findings)["spec"]["expect"]);
    // The tree's lines count from the start of the Scenario's own text.
    for (Expectation& expectation : expectations) expectation.location.line += scenario->location.line - tree.line();
    return expectations;
}

} // namespace stowage::manifest
