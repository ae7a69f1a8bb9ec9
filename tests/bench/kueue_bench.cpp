// 15,000 Jobs in 30 queues of 5 cohorts, placed by topology on 640 nodes. The baseline is the same Jobs without Kueue.

#include "tests/support/runs.hpp"

#include <benchmark/benchmark.h>

namespace {

using namespace stowage;

constexpr int kQueues = 30, kQueuesInCohort = 6;

struct JobClass {
    int count; ///< For each queue.
    int secondsBetweenThree;
    int seconds;
    int priority;
    int pods;
    const char* request;
};

struct Load {
    const char* resource;
    int nominal;
    std::array<JobClass, 3> classes;
};

/// The sizes and rates of Kueue's own performance test for topology, with seconds for its milliseconds.
constexpr Load kKueuesOwn{
    "cpu", 20, {{{350, 100, 200, 50, 2, "500m"}, {100, 500, 500, 100, 4, "1250m"}, {50, 1200, 1000, 200, 8, "2500m"}}}};
/// The quotas add up to all 5,120 GPUs, so that jobs also wait for a rack with room.
constexpr Load kFullOfGpus{
    "nvidia.com/gpu",
    170,
    {{{350, 100, 200, 50, 2, "2"}, {100, 500, 500, 100, 4, "8"}, {50, 1200, 1000, 200, 16, "8"}}}};

std::string kueueObjects(const Load& load) {
    std::string yaml;
    const auto add = [&yaml](std::string_view kind, std::string_view name, std::string_view rest) {
        yaml += fmt::format("---\n{{apiVersion: kueue.x-k8s.io/v1beta2, kind: {}, metadata: {{name: {}}}, {}}}\n", kind,
                            name, rest);
    };
    add("Topology", "site",
        "spec: {levels: [{nodeLabel: stowage/block}, {nodeLabel: stowage/rack}, {nodeLabel: kubernetes.io/hostname}]}");
    add("ResourceFlavor", "pool", "spec: {nodeLabels: {stowage/pool: pool}, topologyName: site}");
    for (const JobClass& jobs : load.classes)
        add("WorkloadPriorityClass", fmt::format("p{}", jobs.priority), fmt::format("value: {}", jobs.priority));
    for (int queue = 0; queue < kQueues; ++queue) {
        const std::string name = fmt::format("q{}", queue);
        add("LocalQueue", name, fmt::format("spec: {{clusterQueue: {}}}", name));
        add("ClusterQueue", name,
            fmt::format(R"(spec: {{namespaceSelector: {{}}, cohortName: c{0},
  preemption: {{reclaimWithinCohort: Any, withinClusterQueue: LowerPriority}}, resourceGroups: [{{coveredResources: [{1}],
  flavors: [{{name: pool, resources: [{{name: {1}, nominalQuota: {2}, borrowingLimit: {3}}}]}}]}}]}})",
                        queue / kQueuesInCohort, load.resource, load.nominal, 5 * load.nominal));
    }
    return yaml;
}

std::string job(const Load& load, const JobClass& jobs, int queue, int index, bool withKueue) {
    const std::string wishes[] = {
        "kueue.x-k8s.io/podset-required-topology: stowage/rack",
        "kueue.x-k8s.io/podset-preferred-topology: stowage/rack",
        fmt::format(
            "kueue.x-k8s.io/podset-slice-required-topology: stowage/rack, kueue.x-k8s.io/podset-slice-size: '{}'",
            jobs.pods / 2)};
    const std::string labels =
        fmt::format("kueue.x-k8s.io/queue-name: q{}, kueue.x-k8s.io/priority-class: p{}", queue, jobs.priority);
    // The queues are out of step, so that some borrow what others then want back.
    const int submittedAt = 37 * queue + index * jobs.secondsBetweenThree / 3;
    return fmt::format(R"(---
{{apiVersion: batch/v1, kind: Job, metadata: {{name: q{0}-p{1}-{2}, labels: {{{3}}},
  annotations: {{stowage/submit-at: {4}s, stowage/duration: {5}s}}}},
  spec: {{parallelism: {6}, completions: {6}, template: {{metadata: {{annotations: {{{7}}}}},
  spec: {{restartPolicy: Never, containers: [{{name: main, resources: {{limits: {{{8}: {9}}}}}}}]}}}}}}}}
)",
                       queue, jobs.priority, index, withKueue ? labels : "", submittedAt, jobs.seconds, jobs.pods,
                       wishes[index % 3], load.resource, jobs.request);
}

void queueJobs(benchmark::State& state, const Load& load, bool withKueue) {
    std::string yaml = R"(
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: pool}, spec: {replicas: 640, nodesPerRack: 64,
  racksPerBlock: 10, template: {node: {status: {allocatable: {cpu: 96, nvidia.com/gpu: 8, pods: 110}}}}}}
)";
    if (withKueue) yaml += kueueObjects(load);
    for (int queue = 0; queue < kQueues; ++queue)
        for (const JobClass& jobs : load.classes)
            for (int index = 0; index < jobs.count; ++index) yaml += job(load, jobs, queue, index, withKueue);
    const manifest::Document document = test::documentOf(std::move(yaml));
    for ([[maybe_unused]] const auto iteration : state) {
        simulation::Simulation run(simulation::makeRunInput(document, {}).value());
        run.runToEnd();
        std::map<cluster::EventType, int> events;
        for (const cluster::Event& event : run.world().history.events) ++events[event.type];
        state.counters["succeeded"] = events[cluster::EventType::WorkloadSucceeded];
        state.counters["evicted"] = events[cluster::EventType::WorkloadEvicted];
    }
}

} // namespace

BENCHMARK_CAPTURE(queueJobs, kueues_own, kKueuesOwn, true)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(queueJobs, baseline_kueues_own, kKueuesOwn, false)->Unit(benchmark::kMillisecond)->Iterations(1);
// It has no baseline of its own: without Kueue, most of its pods are Pending at once, which is another load.
BENCHMARK_CAPTURE(queueJobs, full_of_gpus, kFullOfGpus, true)->Unit(benchmark::kMillisecond)->Iterations(1);
