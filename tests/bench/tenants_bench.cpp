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
enum class Sharing : std::uint8_t { QueueEach, OneQueue, Kai };

/// Half of the GPUs are promised, in equal parts, and the rest go by weight.
std::string kaiQueues(int nodes) {
    const auto queue = [](std::string_view name, std::string_view parent, double quota, int weight) {
        return fmt::format(
            "---\n{{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {{name: {}}}, spec: {{parentQueue: '{}', "
            "resources: {{gpu: {{quota: {}, limit: -1, overQuotaWeight: {}}}, cpu: {{quota: -1, limit: -1}}, "
            "memory: {{quota: -1, limit: -1}}}}}}}}\n",
            name, parent, quota, weight);
    };
    constexpr int kDepartments = 5;
    std::string yaml;
    for (int department = 0; department < kDepartments; ++department)
        yaml += queue(fmt::format("department{}", department), "", 4.0 * nodes / kDepartments, 1);
    for (int tenant = 0; tenant < kTenants; ++tenant)
        yaml += queue(fmt::format("team{}", tenant), fmt::format("department{}", tenant % kDepartments),
                      4.0 * nodes / kTenants, 1 + tenant % 4);
    return yaml;
}

std::string schedulerAndQueues(Sharing sharing, int nodes) {
    if (sharing == Sharing::Kai) return kaiQueues(nodes);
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

constexpr std::string_view kVolcanoJob = R"(---
{{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {{name: job{0}, namespace: team{1}, annotations: {{{2}}}}},
  spec: {{queue: {3}, tasks: [{{name: worker, replicas: {4}, template: {{spec: {{{5}}}}}}}]}}}}
)";
constexpr std::string_view kKaiJob = R"(---
{{apiVersion: batch/v1, kind: Job, metadata: {{name: job{0}, namespace: team{1}, labels: {{kai.scheduler/queue: {3}}},
    annotations: {{{2}, kai.scheduler/batch-min-member: '{4}'}}}},
  spec: {{parallelism: {4}, completions: {4}, backoffLimit: 1000,
    template: {{spec: {{schedulerName: kai-scheduler, restartPolicy: Never, {5}}}}}}}}}
)";

manifest::Document week(Sharing sharing, int nodes, int jobs) {
    struct Size {
        int pods;
        int gpusEach;
    };
    constexpr std::array<Size, 10> kSizes{
        {{1, 1}, {1, 1}, {1, 1}, {1, 2}, {1, 2}, {1, 4}, {1, 8}, {2, 8}, {4, 8}, {8, 8}}};
    std::string yaml = schedulerAndQueues(sharing, nodes);
    yaml += fmt::format("---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: pool}}, "
                        "spec: {{machine: hgx-h100, deviceMode: DevicePlugin, replicas: {}}}}}\n",
                        nodes);
    Random random(1);
    for (int job = 0; job < jobs; ++job) {
        // The lower of two draws, so that a few tenants are much noisier than the rest.
        const std::uint64_t first = random.below(kTenants), tenant = std::min(first, random.below(kTenants));
        const Size size = kSizes[random.below(kSizes.size())];
        const std::string times =
            fmt::format("stowage/submit-at: {}s, stowage/duration: {}s", job * (kWeek / std::chrono::seconds(1)) / jobs,
                        random.between(600, 19'000));
        const std::string containers = fmt::format(
            "containers: [{{name: main, resources: {{requests: {{cpu: {0}, memory: {1}Gi, nvidia.com/gpu: {2}}}, "
            "limits: {{nvidia.com/gpu: {2}}}}}}}]",
            8 * size.gpusEach, 128 * size.gpusEach, size.gpusEach);
        yaml += fmt::format(fmt::runtime(sharing == Sharing::Kai ? kKaiJob : kVolcanoJob), job, tenant, times,
                            sharing == Sharing::OneQueue ? "default" : fmt::format("team{}", tenant), size.pods,
                            containers);
    }
    return manifest::readText(std::move(yaml), "benchmark").value();
}

void runWeek(benchmark::State& state, Sharing sharing, bool cache, int scale = 1, bool plain = false) {
    const auto runInput = simulation::makeRunInput(week(sharing, 1000 / scale, 50'000 / scale),
                                                   {.featureGates = {{"UnschedulableJobCache", cache}}, .plain = plain})
                              .value();
    std::optional<simulation::Simulation> run;
    for ([[maybe_unused]] const auto iteration : state) run.emplace(runInput).runTo(kWeek);
    const simulation::Figures figures = run->meter().figures(run->world());
    if (const auto evaluations = run->tenancy().evaluations) {
        state.counters["evaluated"] = static_cast<double>(evaluations->made);
        state.counters["skipped"] = static_cast<double>(evaluations->skipped);
    }
    state.counters["preemptions"] = run->world().preemptions;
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
BENCHMARK_CAPTURE(runWeek, kai, Sharing::Kai, false)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, kai_fiftieth, Sharing::Kai, false, 50)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(runWeek, kai_fiftieth_baseline_plain, Sharing::Kai, false, 50, true)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
