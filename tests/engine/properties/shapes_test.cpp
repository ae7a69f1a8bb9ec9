#include "engine/analysis/planner/design_document.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/engine/properties/states.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plans.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/shapes.hpp"

namespace stowage::test {
namespace {

/// The words of waiting work are gone by the end, so the two are also compared on the way. A third run never pauses
/// before the last but one of those moments.
void holdToPlain(const manifest::Document& document, std::span<const int> minutes) {
    simulation::Simulation fast = runTo(document, Time{0}), plain = runTo(document, Time{0}, {.plain = true});
    for (const int minute : minutes) {
        CAPTURE(minute);
        fast.runTo(std::chrono::minutes(minute));
        plain.runTo(fast.now());
        const std::string expected = stateOf(plain);
        REQUIRE(difference(stateOf(fast), expected) == kSame);
        if (minute == minutes[minutes.size() - 2])
            REQUIRE(difference(stateOf(runTo(document, fast.now())), expected) == kSame);
    }
}

} // namespace

TEST_CASE("The fast path gives the same reports as the plain one on every shape of growth", "[properties]") {
    // Under the sanitizers the plain twin takes minutes at the full size.
    const double share = std::min(1.0, std::max(0.25, seedFactor()));
    for (const Shape& shape : allShapes())
        for (std::uint64_t seed = 1; seed <= seeds(2); ++seed) {
            CAPTURE(shape.name, seed);
            const std::string yaml = shape.yaml(std::max(1, static_cast<int>(shape.checkedSize * share)), seed);
            const auto problem = shape.command == "plan" ? problemOf(yaml) : nullptr;
            holdToPlain(problem ? documentOf(*problem, problem->sizesOf(problem->designCount() / 2)) : documentOf(yaml),
                        std::array{10, 11, 45, 100, static_cast<int>(1440 * share)});
        }
}

TEST_CASE("The fast path gives the same reports as the plain one where the shapes meet", "[properties]") {
    int waiting = 0;
    for (std::uint64_t seed = 1; seed <= seeds(60); ++seed) {
        const std::string yaml = mixedBacklog(seed);
        CAPTURE(seed);
        const manifest::Document document = documentOf(yaml);
        holdToPlain(document, std::array{20, 61, 95, 150, 600});
        const simulation::Simulation run = runTo(document, std::chrono::hours(1));
        waiting += run.meter().summary(run.world()).waitingWorkloads >= 20 ? 1 : 0;
    }
    CHECK(waiting > enough(50));
}

TEST_CASE("The fast path gives the same reports as the plain one on a busy cluster that scales", "[properties]") {
    for (const std::string_view model : {"ClusterAutoscaler", "Karpenter"})
        for (std::uint64_t seed = 1; seed <= seeds(2); ++seed) {
            CAPTURE(model, seed);
            holdToPlain(documentOf(busyCluster(3, model, seed, 0.06)),
                        std::array{300, 900, seedFactor() < 1 ? 901 : 4320});
        }
}

TEST_CASE("A run that nobody reads places the same pods, at the same times", "[properties]") {
    const auto placementsIn = [](const manifest::Document& document, bool isUnread) {
        const auto runInput = std::make_shared<simulation::RunInput>(*orThrow(simulation::makeRunInput(document, {})));
        runInput->settings.isUnread = isUnread;
        simulation::Simulation run(runInput);
        run.runTo(std::chrono::hours(10));
        std::string lines;
        for (const cluster::Pod& pod : run.cluster().pods())
            lines += fmt::format("{} {} {}\n", pod.name, pod.nodeName, pod.startedAt.value_or(kNever).count());
        for (const cluster::Workload& workload : run.cluster().workloads())
            lines +=
                fmt::format("{} {}\n", workload.waitingSince.count(), workload.admittedAt.value_or(kNever).count());
        return lines;
    };
    for (std::uint64_t seed = 1; seed <= seeds(40); ++seed) {
        CAPTURE(seed);
        for (const std::string& yaml : {mixedBacklog(seed), randomScenario(seed)})
            REQUIRE(difference(placementsIn(documentOf(yaml), true), placementsIn(documentOf(yaml), false)) == kSame);
    }
}

} // namespace stowage::test
