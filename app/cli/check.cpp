#include "app/cli/console.hpp"
#include "app/cli/input.hpp"
#include "engine/analysis/figures/expectations.hpp"
#include "engine/analysis/teaching/lesson_check.hpp"
#include "engine/manifest/decode/expectations.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::cli {
namespace {

struct CheckFlags {
    InputFlags input;
    std::string output = "text";
};

int check(const CheckFlags& flags) {
    const auto input = readInput(flags.input);
    if (!input) return refuse(input.error());
    const auto runInput = simulation::makeRunInput(input->document, input->options);
    if (!runInput) return refuse(runInput.error());
    const std::vector<api::Expectation> expectations = manifest::expectationsOf(input->document);
    const auto lesson = manifest::lessonOf(input->document);
    if (expectations.empty() && !lesson)
        return refuse({input->document.scenario().notice(
            Severity::Error, "there is nothing to check: list expectations under the Scenario's spec.expect")});

    for (const manifest::ManifestPtr& each : input->document.manifests())
        if (const auto other = api::as<manifest::Lesson>(each->object); other && other != lesson)
            return refuse({other->notice(Severity::Error, "it is a second Lesson; check one lesson at a time")});

    simulation::Simulation run(*runInput);
    run.runToEnd();
    warn(run.notices());
    std::vector<analysis::Outcome> outcomes =
        lesson ? analysis::judge(run, expectations) : analysis::check(input->document, run, expectations);
    if (lesson) {
        const auto played = analysis::checkLesson(input->document, *lesson, input->options);
        if (!played) return refuse(played.error());
        outcomes.insert(outcomes.end(), played->begin(), played->end());
    }
    const int status =
        print(flags.output == "json" ? analysis::outcomesJson(outcomes) : analysis::outcomesText(outcomes));
    return status == kRan && analysis::countFailed(outcomes) > 0 ? kCheckFailed : status;
}

} // namespace

Command checkCommand() {
    const auto flags = std::make_shared<CheckFlags>();
    return {"check", "Test the Scenario's expectations, and play a lesson through; the status is 1 if one fails",
            flags->input.forRunning() + std::vector{outputFlag(flags->output)}, [flags] { return check(*flags); }};
}

} // namespace stowage::cli
