#include "engine/analysis/teaching/lesson_check.hpp"

#include "engine/analysis/questions/devices.hpp"
#include "engine/simulation/address.hpp"
#include "engine/simulation/frame_builder.hpp"

namespace stowage::analysis {
namespace {

using manifest::Lesson;

Outcome outcomeOf(const Lesson::Scene& scene, bool holds, std::string expected, std::string otherwise) {
    return {
        {.location = scene.location}, holds, scene.at, std::move(expected), holds ? "so it is" : std::move(otherwise)};
}

void checkPointers(const std::shared_ptr<const simulation::RunInput>& runInput, const Lesson::Scene& scene,
                   std::vector<Outcome>& outcomes) {
    if (scene.select.empty() && scene.devices.empty()) return;
    simulation::Simulation run(runInput);
    run.runTo(scene.at);
    if (!scene.select.empty())
        outcomes.push_back(outcomeOf(scene, findAddress(*buildFrame(run, nullptr), scene.select).has_value(),
                                     scene.select + " is there to select", "no such thing"));
    if (scene.devices.empty()) return;
    const auto found = findDevices(run, scene.devices);
    outcomes.push_back(
        outcomeOf(scene, found && !found->matches.empty(), "its selector lights up some device", "none"));
}

} // namespace

manifest::Read<std::vector<Outcome>> checkLesson(const manifest::Document& document, const Lesson& lesson,
                                                 const simulation::Options& options) {
    std::vector<Outcome> outcomes;
    const auto add = [&outcomes](const std::vector<Outcome>& more) {
        outcomes.insert(outcomes.end(), more.begin(), more.end());
    };
    std::shared_ptr<const simulation::RunInput> runInput;
    std::optional<simulation::Simulation> run; // To its end. It holds until a scene changes the cluster.
    for (const Lesson::Scene* scene : lesson.scenes()) {
        if (!run || !scene->change.isNull()) {
            const auto changed = documentAt(document, lesson, *scene);
            if (!changed) return tl::unexpected(changed.error());
            const auto made = simulation::makeRunInput(*changed, options);
            if (!made) return tl::unexpected(made.error());
            runInput = *made;
            run.emplace(runInput).runToEnd();
            addMisreadings(*changed, *run, outcomes);
        }
        checkPointers(runInput, *scene, outcomes);
        add(judge(*run, scene->facts));
        if (scene == &lesson.goalScene)
            outcomes.push_back(outcomeOf(*scene, countFailed(judge(*run, lesson.goalExpectations)) > 0,
                                         "the goal is not met before the solution", "it is met already"));
        if (scene == &lesson.solved) add(judge(*run, lesson.goalExpectations));
    }
    return outcomes;
}

} // namespace stowage::analysis
