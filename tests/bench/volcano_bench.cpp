// A week of jobs from many tenants, asking a third more of the cluster than it has.

#include "engine/core/random.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/simulation/simulation.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace stowage;

constexpr int kTenants = 50;
constexpr Time kWeek = std::chrono::days(7);

/// How the tenants share the cluster.
enum class Sharing : std::uint8_t { QueueEach, OneQueue };

std::string schedulerAndQueues(Sharing sharing) {
    // With the chart's configuration the backlog waits to be admitted. With no plugin to refuse it, it waits as pods.
    if (sharing == Sharing::OneQueue)
        return R"(
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}, {name: fairshare}]
    - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}, {name: binpack}]
)";
    std::string yaml;
    for (int tenant = 0; tenant < kTenants; ++tenant)
        yaml +=
            fmt::format("---\n{{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {{name: team{}}}, "
                        "spec: {{weight: {}}}}}\n",
                        tenant, 1 + tenant % 4);
    return yaml;
}

manifest::Document week(Sharing sharing, int nodes, int jobs) {
    struct Size {
        int pods;
        int gpusEach;
    };
    constexpr std::array<Size, 10> kSizes{
        {{1, 1}, {1, 1}, {1, 1}, {1, 2}, {1, 2}, {1, 4}, {1, 8}, {2, 8}, {4, 8}, {8, 8}}};
    std::string yaml = schedulerAndQueues(sharing);
    yaml += fmt::format("---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: pool}}, "
                        "spec: {{machine: hgx-h100, deviceMode: DevicePlugin, replicas: {}}}}}\n",
                        nodes);
    Random random(1);
    for (int job = 0; job < jobs; ++job) {
        // The lower of two draws, so that a few tenants are much noisier than the rest.
        const std::uint64_t first = random.below(kTenants), tenant = std::min(first, random.below(kTenants));
        const Size size = kSizes[random.below(kSizes.size())];
        yaml += fmt::format(R"(---
{{apiVersion: batch.volcano.sh/v1alpha1, kind: Job,
  metadata: {{name: job{0}, namespace: team{1}, annotations: {{stowage/submit-at: {2}s, stowage/duration: {3}s}}}},
  spec: {{queue: {4}, tasks: [{{name: worker, replicas: {5}, template: {{spec: {{containers: [{{name: main,
    resources: {{requests: {{cpu: {6}, memory: {7}Gi, nvidia.com/gpu: {8}}}, limits: {{nvidia.com/gpu: {8}}}}}}}]}}}}}}]}}}}
)",
                            job, tenant, job * (kWeek / std::chrono::seconds(1)) / jobs, random.between(600, 19'000),
                            sharing == Sharing::OneQueue ? "default" : fmt::format("team{}", tenant), size.pods,
                            8 * size.gpusEach, 128 * size.gpusEach, size.gpusEach);
    }
    return manifest::readText(std::move(yaml), "benchmark").value();
}

void runWeek(benchmark::State& state, Sharing sharing, bool cache, int scale = 1, bool plain = false) {
    const auto runInput = simulation::makeRunInput(week(sharing, 1000 / scale, 50'000 / scale),
                                                   {.featureGates = {{"UnschedulableJobCache", cache}}, .plain = plain})
                              .value();
    std::optional<simulation::Simulation> run;
    for ([[maybe_unused]] const auto iteration : state) run.emplace(runInput).runTo(kWeek);
    const controllers::Tenancy::Evaluations evaluations =
        run->tenancy().evaluations.value_or(controllers::Tenancy::Evaluations());
    const simulation::Figures figures = run->meter().figures(run->world());
    state.counters["evaluated"] = static_cast<double>(evaluations.made);
    state.counters["skipped"] = static_cast<double>(evaluations.skipped);
    state.counters["deepest backlog"] = figures.deepestQueue;
    state.counters["GPUs busy %"] = 100 * figures.workingGpuHours / (figures.workingGpuHours + figures.freeGpuHours);
}

} // namespace

BENCHMARK_CAPTURE(runWeek, queue_each_cache_on, Sharing::QueueEach, true)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, queue_each_cache_off, Sharing::QueueEach, false)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(runWeek, fairshare_cache_on, Sharing::OneQueue, true)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, fairshare_cache_off, Sharing::OneQueue, false)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, fiftieth, Sharing::OneQueue, false, 50)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, fiftieth_baseline_plain, Sharing::OneQueue, false, 50, true)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
