#include "engine/analysis/teaching/lesson_check.hpp"

#include "engine/analysis/questions/devices.hpp"
#include "engine/simulation/address.hpp"
#include "engine/simulation/frame_builder.hpp"

namespace stowage::analysis {
namespace {

using manifest::Lesson;

Outcome outcomeOf(const Lesson::Sight& sight, bool holds, std::string expected, std::string otherwise) {
    return {
        {.location = sight.location}, holds, sight.at, std::move(expected), holds ? "so it is" : std::move(otherwise)};
}

void checkPointers(const std::shared_ptr<const simulation::RunInput>& runInput, const Lesson::Sight& sight,
                   std::vector<Outcome>& outcomes) {
    if (sight.select.empty() && sight.devices.empty()) return;
    simulation::Simulation run(runInput);
    run.runTo(sight.at);
    if (!sight.select.empty())
        outcomes.push_back(outcomeOf(sight, findAddress(*buildFrame(run, nullptr), sight.select).has_value(),
                                     sight.select + " is there to select", "no such thing"));
    if (sight.devices.empty()) return;
    const auto found = findDevices(run, sight.devices);
    outcomes.push_back(
        outcomeOf(sight, found && !found->matches.empty(), "its selector lights up some device", "none"));
}

} // namespace

manifest::Read<std::vector<Outcome>> checkLesson(const manifest::Document& document, const Lesson& lesson,
                                                 const simulation::Options& options) {
    std::vector<Outcome> outcomes;
    const auto add = [&outcomes](const std::vector<Outcome>& more) {
        outcomes.insert(outcomes.end(), more.begin(), more.end());
    };
    std::shared_ptr<const simulation::RunInput> runInput;
    std::optional<simulation::Simulation> run; // To its end. It holds until a sight changes the cluster.
    for (const Lesson::Sight* sight : lesson.sights()) {
        if (!run || !sight->change.isNull()) {
            const auto changed = documentAt(document, lesson, *sight);
            if (!changed) return tl::unexpected(changed.error());
            const auto made = simulation::makeRunInput(*changed, options);
            if (!made) return tl::unexpected(made.error());
            runInput = *made;
            run.emplace(runInput).runToEnd();
            addMisreadings(*changed, *run, outcomes);
        }
        checkPointers(runInput, *sight, outcomes);
        add(judge(*run, sight->facts));
        if (sight == &lesson.goalSight)
            outcomes.push_back(outcomeOf(*sight, countFailed(judge(*run, lesson.goalExpectations)) > 0,
                                         "the goal is not met before the solution", "it is met already"));
        if (sight == &lesson.solved) add(judge(*run, lesson.goalExpectations));
    }
    return outcomes;
}

} // namespace stowage::analysis
