// A year of a busy cluster, and edits on its last day. The baseline is its first tenth.

#include "engine/manifest/edits/edits.hpp"
#include "engine/simulation/playback.hpp"
#include "tests/bench/peak_memory.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/shapes.hpp"

namespace stowage {
namespace {

void runBusyCluster(benchmark::State& state, std::string_view model, int days) {
    const manifest::Document document = test::documentOf(test::busyCluster(days, model, 1));
    for ([[maybe_unused]] const auto iteration : state) {
        const simulation::Simulation run = test::runTo(document, std::chrono::days(days));
        int mostNodes = 0;
        for (const cluster::PoolSample& sample : run.world().history.pools)
            mostNodes = std::max(mostNodes, sample.nodes);
        state.counters["jobs"] = static_cast<double>(run.cluster().workloads().size());
        state.counters["pods"] = static_cast<double>(run.cluster().pods().size());
        state.counters["most nodes"] = mostNodes;
        state.counters["failures"] = run.world().failures;
    }
    test::notePeakMemory(state);
}

/// As the window does it: from the gesture to the frame. Each edit is at another hour, and is undone.
void editLastDay(benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    const manifest::Document document = test::documentOf(test::busyCluster(365, "ClusterAutoscaler", 1));
    const auto playback = test::orThrow(simulation::Playback::open(document, {.keepScores = true}));
    Time now = std::chrono::days(364);
    const auto secondsToShow = [&](const auto& makeDocument) {
        const Clock::time_point startedAt = Clock::now();
        test::orThrow(playback->replace(makeDocument()).map([] { return true; }));
        playback->seek(now);
        benchmark::DoNotOptimize(playback->frame());
        return std::chrono::duration<double>(Clock::now() - startedAt).count();
    };
    double undoing = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        playback->seek(now += std::chrono::hours(1));
        const manifest::Value server = manifest::Value::string(playback->frame()->servers.back().name().view());
        state.SetIterationTime(
            secondsToShow([&] { return test::orThrow(withAction(document, now, "failNode", server)); }));
        undoing += secondsToShow([&] { return document; });
    }
    state.counters["undo ms"] = 1000 * undoing / static_cast<double>(state.iterations());
    test::notePeakMemory(state);
}

} // namespace

BENCHMARK_CAPTURE(runBusyCluster, year_baseline_tenth, "ClusterAutoscaler", 36)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(runBusyCluster, year, "ClusterAutoscaler", 365)->Unit(benchmark::kSecond)->Iterations(1);
BENCHMARK_CAPTURE(runBusyCluster, day_of_that_year_under_karpenter, "Karpenter", 1)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);
BENCHMARK(editLastDay)->Name("editLastDay/year")->Unit(benchmark::kMillisecond)->Iterations(10)->UseManualTime();

} // namespace stowage
