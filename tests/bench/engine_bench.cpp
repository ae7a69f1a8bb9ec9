// Each figure stands beside a baseline from the same run: the plain twin, or the run from the start.

#include "engine/core/random.hpp"
#include "engine/manifest/document/builtin_files.hpp"
#include "engine/simulation/playback.hpp"
#include "engine/simulation/simulation.hpp"
#include "tests/bench/peak_memory.hpp"

namespace {

using namespace stowage;
using namespace stowage::simulation;

manifest::Document documentOf(std::string_view yaml) {
    return manifest::readText(std::string(yaml), "benchmark").value();
}

manifest::Document llama3() {
    return documentOf(manifest::builtinFilesUnder("samples/llama3.yaml").at(0).text);
}

Simulation runToEnd(const manifest::Document& document, bool plain) {
    Simulation simulation(makeRunInput(document, {.plain = plain}).value());
    simulation.runToEnd();
    return simulation;
}

/// `pods` replicas, each with a claim of `requests`, on a pool of `nodes` such machines.
manifest::Document claimsOn(std::string_view machine, int nodes, int pods, std::string_view requests) {
    return documentOf(fmt::format(R"(
{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: pool}}, spec: {{machine: {}, replicas: {}}}}}
---
{{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {{name: wanted}},
  spec: {{spec: {{devices: {{requests: [{}]}}}}}}}}
---
{{apiVersion: batch/v1, kind: Job, metadata: {{name: work}}, spec: {{parallelism: {}, template: {{spec: {{
  restartPolicy: Never, containers: [{{name: main}}],
  resourceClaims: [{{name: devices, resourceClaimTemplateName: wanted}}]}}}}}}}}
)",
                                  machine, nodes, requests, pods));
}

std::string partitions(std::string_view profile, int count) {
    return fmt::format(R"({{name: r{}, exactly: {{deviceClassName: mig.nvidia.com, count: {}, selectors: [{{cel: {{
        expression: 'device.attributes["gpu.nvidia.com"].profile == "{}"'}}}}]}}}},)",
                       profile[0], count, profile);
}

void placeClaims(benchmark::State& state, bool plain) {
    constexpr int kPods = 2000;
    const manifest::Document document =
        claimsOn("hgx-h100", 500, kPods, "{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}");
    for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(runToEnd(document, plain));
    state.SetItemsProcessed(state.iterations() * kPods);
}

/// Eight GPUs have 56 compute slices, and this asks for 57, though there are enough places for each profile by itself.
void refusePartitions(benchmark::State& state, bool plain) {
    const manifest::Document document = claimsOn(
        "hgx-h100-mig", 1, 1, partitions("1g.10gb", 11) + partitions("2g.20gb", 11) + partitions("3g.40gb", 8));
    for ([[maybe_unused]] const auto iteration : state) {
        const Simulation simulation = runToEnd(document, plain);
        const std::string& message = simulation.cluster().pods().begin()->why->message;
        state.SetLabel(message.find("cannot allocate") != std::string::npos ? "refused" : "gave up");
    }
}

/// Beside the same pods on a pool that has its nodes already.
void fillThousandNodes(benchmark::State& state, int nodesAtFirst) {
    const manifest::Document document = documentOf(fmt::format(R"(
{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: pool}},
  spec: {{machine: hgx-h100, replicas: {}, maxReplicas: 1000}}}}
---
{{apiVersion: batch/v1, kind: Job, metadata: {{name: work}}, spec: {{parallelism: 4000, template: {{spec: {{
  restartPolicy: Never, containers: [{{name: main, resources: {{limits: {{nvidia.com/gpu: 2}}}}}}]}}}}}}}}
)",
                                                               nodesAtFirst));
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["nodes"] = static_cast<double>(runToEnd(document, false).cluster().nodeOrder().size());
}

void replayLlama3(benchmark::State& state) {
    const manifest::Document document = llama3();
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["failures"] = runToEnd(document, false).world().failures;
    test::notePeakMemory(state);
}

/// To a random moment, as the window does it: seek, and make a frame.
void scrubLlama3(benchmark::State& state, bool fromTheStart) {
    const manifest::Document document = llama3();
    const auto open = [&document] { return Playback::open(document, {.keepScores = true}).value(); };
    std::unique_ptr<Playback> playback = open();
    const Time end = playback->outlook()->end;
    Random random(1);
    std::chrono::duration<double, std::milli> worst{0};
    for ([[maybe_unused]] const auto iteration : state) {
        const auto startedAt = std::chrono::steady_clock::now();
        if (fromTheStart) playback = open();
        playback->seek(Time(random.below(static_cast<std::uint64_t>(end.count()))));
        benchmark::DoNotOptimize(playback->frame());
        worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - startedAt);
    }
    state.counters["worst ms"] = worst.count();
    test::notePeakMemory(state);
}

} // namespace

BENCHMARK(replayLlama3)->Unit(benchmark::kMillisecond)->Iterations(2);
BENCHMARK_CAPTURE(scrubLlama3, checkpoints, false)->Unit(benchmark::kMillisecond)->Iterations(200);
BENCHMARK_CAPTURE(scrubLlama3, baseline_from_the_start, true)->Unit(benchmark::kMillisecond)->Iterations(4);
BENCHMARK_CAPTURE(fillThousandNodes, from_zero, 0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fillThousandNodes, baseline_already_there, 1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(placeClaims, cached, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(placeClaims, baseline_plain, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(refusePartitions, pruned, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(refusePartitions, baseline_plain, true)->Unit(benchmark::kMillisecond);
