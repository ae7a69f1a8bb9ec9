#include "engine/analysis/planner/design_document.hpp"
#include "engine/manifest/document/builtin_files.hpp"
#include "tests/support/plans.hpp"

#include <benchmark/benchmark.h>

namespace stowage {
namespace {

namespace planner = analysis::planner;

constexpr int kSampledDesigns = 6;

planner::ProblemPtr monthSample(std::string_view moreCandidates = "") {
    constexpr std::string_view kList = "  candidates:\n";
    std::string yaml(manifest::builtinFilesUnder("samples/planning/month.yaml").at(0).text);
    return test::problemOf(yaml.insert(yaml.find(kList) + kList.size(), moreCandidates));
}

constexpr std::string_view kPoolOnDemand =
    "  - {name: burst, machine: hgx-h100, deviceMode: DevicePlugin, terms: OnDemand, pricePerHour: 55, maxNodes: 16}\n";

/// All that `stowctl plan` does: the answer, the frontier, one node fewer and the policies.
void planMonth(benchmark::State& state, std::string_view moreCandidates) {
    for ([[maybe_unused]] const auto iteration : state) {
        int runs = 0;
        const planner::Answer answer = *solve(
            monthSample(moreCandidates), {.onProgress = [&runs](const planner::Progress& now) { runs = now.runs; }});
        state.counters["designs"] = answer.tally.designs;
        state.counters["simulated"] = answer.tally.simulated;
        state.counters["untried"] = answer.tally.untried;
        state.counters["runs"] = runs;
    }
}

/// Without pruning, every design would take such a run for each seed. These are the largest, which run fastest.
void simulateOneDesign(benchmark::State& state) {
    const planner::ProblemPtr problem = monthSample();
    std::size_t design = problem->designCount();
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(
            test::runTo(documentOf(*problem, problem->sizesOf(--design)), problem->horizon).steps());
    state.counters["runs_unpruned"] = static_cast<double>(problem->designCount()) * problem->question->seeds;
}

} // namespace

BENCHMARK_CAPTURE(planMonth, as_it_is, "")
    ->Unit(benchmark::kSecond)
    ->Iterations(1)
    ->MeasureProcessCPUTime()
    ->UseRealTime();
BENCHMARK_CAPTURE(planMonth, with_a_pool_on_demand, kPoolOnDemand)
    ->Unit(benchmark::kSecond)
    ->Iterations(1)
    ->MeasureProcessCPUTime()
    ->UseRealTime();
BENCHMARK(simulateOneDesign)
    ->Name("planMonth/baseline_one_run")
    ->Unit(benchmark::kMillisecond)
    ->Iterations(kSampledDesigns);

} // namespace stowage
