#include "engine/analysis/teaching/lesson_check.hpp"

#include "engine/analysis/devices.hpp"
#include "engine/core/text.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using manifest::Lesson;

Outcome outcomeOf(const Lesson::Sight& sight, bool holds, std::string expected, std::string otherwise) {
    return {
        {.location = sight.location}, holds, sight.at, std::move(expected), holds ? "so it is" : std::move(otherwise)};
}

bool isThere(const simulation::Frame& frame, std::string_view address) {
    std::vector<std::string> known;
    for (const simulation::WorkloadView& workload : frame.workloads) known.push_back(toString(workload.key));
    for (const simulation::PodView& pod : frame.pods) known.push_back(fmt::format("pod/{}/{}", pod.ns, pod.name));
    for (const simulation::PoolView& pool : frame.pools) known.push_back(fmt::format("pool/{}", pool.name()));
    for (const simulation::ServerView& server : frame.servers) {
        known.push_back(fmt::format("node/{}", server.name()));
        for (const topology::Part& part : server.layout->parts)
            known.push_back(fmt::format("node/{}/{}", server.name(), part.name));
    }
    return std::ranges::any_of(
        known, [&](const std::string& each) { return std::ranges::equal(each, address, {}, lower, lower); });
}

void checkPointers(const std::shared_ptr<const simulation::Plan>& plan, const Lesson::Sight& sight,
                   std::vector<Outcome>& outcomes) {
    simulation::Simulation run(plan);
    run.runTo(sight.at);
    if (!sight.select.empty())
        outcomes.push_back(outcomeOf(sight, isThere(*buildFrame(run, nullptr), sight.select),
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
    for (const Lesson::Sight* sight : lesson.sights()) {
        const auto changed = documentAt(document, lesson, *sight);
        if (!changed) return tl::unexpected(changed.error());
        const auto plan = simulation::makePlan(*changed, options);
        if (!plan) return tl::unexpected(plan.error());
        simulation::Simulation run(*plan);
        run.runToEnd();
        addMisreadings(*changed, run, outcomes);
        checkPointers(*plan, *sight, outcomes);
        add(judge(run, sight->facts));
        if (sight == &lesson.goalSight)
            outcomes.push_back(outcomeOf(*sight, countFailed(judge(run, lesson.goalExpectations)) > 0,
                                         "the goal is not met before the solution", "it is met already"));
        if (sight == &lesson.solved) add(judge(run, lesson.goalExpectations));
    }
    return outcomes;
}

} // namespace stowage::analysis
