#include "engine/api/node_pool.hpp"
#include "engine/core/quantity.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/traces/trace.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

// A trace's names hold nothing that needs escaping between quotes. Text takes far less memory than trees would.

namespace stowage::manifest::traces {
namespace {

/// One with no `until` stops here.
constexpr Time kLongestOpenRun = std::chrono::days(30);

constexpr std::string_view kGpuClass = R"(---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com}
spec:
  extendedResourceName: nvidia.com/gpu
  selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'"}}]
)";

std::string computeOf(const ResourceSize& size) {
    std::vector<std::string> amounts;
    if (size.milliCpus > 0) amounts.push_back("cpu: " + Quantity::fromMillis(size.milliCpus).toString());
    if (size.memoryBytes > 0)
        amounts.push_back("memory: " + Quantity::fromUnits(size.memoryBytes, Quantity::Format::Binary).toString());
    return fmt::to_string(fmt::join(amounts, ", "));
}

std::string poolText(const TracePool& pool) {
    const ResourceSize& size = pool.size;
    const std::string compute = computeOf(size);
    const bool hasModel = !size.models.empty() && size.milliGpus > 0;
    std::string text =
        fmt::format(R"(---
apiVersion: stowage/v1
kind: NodePool
metadata: {{name: "{}"}}
spec:
  replicas: {}
{}  template:
    node: {{status: {{allocatable: {{pods: 110{}{}}}}}}}
)",
                    pool.name, pool.nodes,
                    hasModel ? fmt::format("  labels: {{nvidia.com/gpu.product: \"{}\"}}\n", size.models[0]) : "",
                    compute.empty() ? "" : ", ", compute);
    if (size.milliGpus > 0) text += "    resourceSlices:\n    - driver: gpu.nvidia.com\n      devices:\n";
    for (int gpu = 0; gpu < size.milliGpus / kWhole; ++gpu)
        text += fmt::format(R"(      - name: gpu-{}
        attributes: {{type: {{string: gpu}}{}}}
        allowMultipleAllocations: true
        capacity: {{{}: {{value: {}}}}}
)",
                            gpu, hasModel ? fmt::format(", productName: {{string: \"{}\"}}", size.models[0]) : "",
                            kShareCapacity, kWhole);
    return text;
}

std::string priorityClassName(int priority) {
    return priority < 0 ? fmt::format("priority-minus-{}", -priority) : fmt::format("priority-{}", priority);
}

std::string priorityClassText(int priority) {
    return fmt::format(
        "---\napiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {{name: {}}}\nvalue: {}\n",
        priorityClassName(priority), priority);
}

bool isShare(const ResourceSize& size) {
    return size.milliGpus % kWhole != 0;
}

std::string shareTemplateText(const std::string& tenant, std::int64_t milliGpus) {
    return fmt::format(R"(---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {{name: gpu-{1}m, namespace: "{0}"}}
spec:
  spec:
    devices:
      requests: [{{name: gpu, exactly: {{deviceClassName: gpu.nvidia.com, capacity: {{requests: {{{2}: {1}}}}}}}}}]
)",
                       tenant, milliGpus, kShareCapacity);
}

std::string gangText(const TraceJob& job) {
    // The scheduler refuses pods whose priority is not their group's.
    const std::string priority = job.priority ? ", priorityClassName: " + priorityClassName(*job.priority) : "";
    return fmt::format(R"(---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {{name: "{}", namespace: "{}"}}
spec: {{schedulingPolicy: {{gang: {{minCount: {}}}}}{}}}
)",
                       job.name, job.tenant, job.pods, priority);
}

std::string podSpecText(const TraceJob& job, const ResourceSize& size) {
    std::string text = "      restartPolicy: Never\n";
    if (job.priority) text += fmt::format("      priorityClassName: {}\n", priorityClassName(*job.priority));
    if (job.pods > 1) text += fmt::format("      schedulingGroup: {{podGroupName: \"{}\"}}\n", job.name);
    if (!size.models.empty() && size.milliGpus > 0)
        text += fmt::format(R"(      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{{matchExpressions: [{{key: nvidia.com/gpu.product, operator: In, values: ["{}"]}}]}}]
)",
                            fmt::join(size.models, "\", \""));
    std::string gpus;
    if (isShare(size)) {
        text +=
            fmt::format("      resourceClaims: [{{name: gpu, resourceClaimTemplateName: gpu-{}m}}]\n", size.milliGpus);
        gpus = ", claims: [{name: gpu}]";
    } else if (size.milliGpus > 0) {
        gpus = fmt::format(", limits: {{nvidia.com/gpu: {}}}", size.milliGpus / kWhole);
    }
    return text + fmt::format("      containers: [{{name: main, image: job, resources: {{requests: {{{}}}{}}}}}]\n",
                              computeOf(size), gpus);
}

/// What stands under a Job's `spec`.
std::string jobSpecText(const TraceJob& job, int pods, const ResourceSize& size) {
    std::string counts;
    if (job.pods > 1) counts = fmt::format("  parallelism: {0}\n  completions: {0}\n  completionMode: Indexed\n", pods);
    // A job that is preempted goes back into the queue, however often.
    if (job.priority) counts += "  backoffLimit: 1000000\n";
    return fmt::format("{}  template:\n    spec:\n{}", counts, podSpecText(job, size));
}

std::string replicatedJobText(std::string_view name, std::string_view spec) {
    std::string text = fmt::format("  - name: {}\n    template:\n      spec:\n", name);
    for (const std::string_view line : split(spec, '\n')) text += fmt::format("      {}\n", line);
    return text;
}

/// A Job's pods are all alike, so two sizes take a JobSet.
std::string jobText(const TraceJob& job) {
    std::string timing = "stowage/submit-at: " + formatDuration(job.submitAt);
    if (job.duration) timing += ", stowage/duration: " + formatDuration(*job.duration);
    if (job.pods > 1) timing += ", stowage/lockstep: \"true\"";
    std::string spec = jobSpecText(job, job.pods - job.largerPods, job.size);
    if (job.largerPods > 0) {
        ResourceSize larger = job.size;
        larger.milliGpus += kWhole;
        spec = "  replicatedJobs:\n" + replicatedJobText("a", jobSpecText(job, job.largerPods, larger)) +
               replicatedJobText("b", spec);
    }
    return fmt::format(R"(---
apiVersion: {}
metadata:
  name: "{}"
  namespace: "{}"
  annotations: {{{}}}
spec:
{})",
                       job.largerPods > 0 ? "jobset.x-k8s.io/v1alpha2\nkind: JobSet" : "batch/v1\nkind: Job", job.name,
                       job.tenant, timing, spec);
}

} // namespace

std::string toManifests(const Trace& trace) {
    std::string text;
    for (const TracePool& pool : trace.pools) text += poolText(pool);
    if (!trace.pools.empty()) text += kGpuClass;
    std::set<int> priorities;
    std::set<std::pair<std::string, std::int64_t>> shares;
    for (const TraceJob& job : trace.jobs) {
        if (job.priority && priorities.insert(*job.priority).second) text += priorityClassText(*job.priority);
        if (isShare(job.size) && shares.emplace(job.tenant, job.size.milliGpus).second)
            text += shareTemplateText(job.tenant, job.size.milliGpus);
        if (job.pods > 1) text += gangText(job);
        text += jobText(job);
    }
    return text.erase(0, std::string_view("---\n").size());
}

Read<Document> withTrace(Document document, const Trace& trace, std::string_view name) {
    const Read<Document> imported = readText(toManifests(trace), name);
    if (!imported) return imported;
    document.put(*imported);
    if (trace.end() <= document.scenario().until.value_or(kLongestOpenRun)) return document;
    return withScenarioField(std::move(document), "until", Value::string(formatDuration(trace.end())));
}

bool offersGpuShares(const Document& document) {
    return std::ranges::any_of(document.manifests(), [](const ManifestPtr& manifest) {
        return api::as<api::NodePool>(manifest->object) && manifest->toYaml().find(kShareCapacity) != std::string::npos;
    });
}

} // namespace stowage::manifest::traces
