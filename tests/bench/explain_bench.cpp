// The baseline is one run of the same snapshot, of which every rerun is a repeat.

#include "engine/analysis/explain/explanation.hpp"
#include "engine/simulation/simulation.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace stowage;

/// Each server has ten pods, of which six hold a GPU. A pod that needs eight waits.
manifest::Document fragmentedSnapshot(std::int64_t nodes) {
    constexpr int kPodsOnANode = 10, kWithGpus = 6;
    constexpr std::string_view kPod =
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}}}, spec: {{nodeName: '{}', "
        "containers: [{{name: c, resources: {{limits: {{cpu: 2, nvidia.com/gpu: {}}}}}}}]}}}}\n";
    std::string yaml = fmt::format(kPod, "whole", "", 8);
    for (int node = 0; node < nodes; ++node) {
        const std::string name = fmt::format("n{}", node);
        yaml +=
            fmt::format("---\n{{apiVersion: v1, kind: Node, metadata: {{name: {}}}, status: {{allocatable: {{cpu: 96, "
                        "pods: 110, nvidia.com/gpu: 8}}}}}}\n",
                        name);
        for (int pod = 0; pod < kPodsOnANode; ++pod)
            yaml += fmt::format(kPod, fmt::format("{}-{}", name, pod), name, pod < kWithGpus ? 1 : 0);
    }
    return manifest::readText(std::move(yaml), "benchmark").value();
}

void explainSnapshot(benchmark::State& state, bool onlyRuns) {
    const manifest::Document document = fragmentedSnapshot(state.range(0));
    for ([[maybe_unused]] auto turn : state) {
        simulation::Simulation run(simulation::makeRunInput(document, {}).value());
        run.runToEnd();
        if (onlyRuns) continue;
        const analysis::FixSearch search =
            analysis::explain({document, {}, {{}, Name("Pod"), Name("default"), Name("whole")}}, run).search;
        if (search.fixes.empty()) state.SkipWithError("no fix was found");
        state.counters["fixes"] = static_cast<double>(search.fixes.size());
        state.counters["reruns"] = search.reruns;
    }
}
BENCHMARK_CAPTURE(explainSnapshot, withFixes, false)->Arg(5000)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(explainSnapshot, oneRun, true)->Arg(5000)->Unit(benchmark::kMillisecond)->Iterations(1);

} // namespace
