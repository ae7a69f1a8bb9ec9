#include "tests/support/shapes.hpp"

#include "engine/core/random.hpp"

#include <array>

#include <fmt/format.h>

namespace stowage::test {
namespace {

constexpr int kHourSeconds = 3600;
constexpr std::string_view kKueueVersion = "kueue.x-k8s.io/v1beta2";

std::string listed(std::string_view version, std::string_view kind, std::string_view metadata, std::string_view rest) {
    return fmt::format("---\n{{apiVersion: {}, kind: {}, metadata: {{{}}}, {}}}\n", version, kind, metadata, rest);
}

std::string h100Pool(int nodes, std::string_view more = "deviceMode: DevicePlugin") {
    return listed(
        "stowage/v1", "NodePool", "name: h100",
        fmt::format(
            "spec: {{machine: hgx-h100, replicas: {}, pricePerHour: 55, nodesPerRack: 4, racksPerBlock: 8, {}}}", nodes,
            more));
}

std::string scenarioWith(std::string_view spec) {
    return listed("stowage/v1", "Scenario", "name: shape", fmt::format("spec: {{{}}}", spec));
}

std::string priorityClass(std::string_view name, int value) {
    return listed("scheduling.k8s.io/v1", "PriorityClass", fmt::format("name: {}", name),
                  fmt::format("value: {}", value));
}

struct Work {
    std::string name;
    std::string ns = "ml";
    int pods = 1;
    int gpus = 1;
    int cpu = 4;
    int mebibytes = 16'384;
    bool byClaim = false;
    int at = 0;
    int seconds = kHourSeconds;
    std::string labels;
    std::string more; ///< Fields of its pods, each followed by a comma.

    std::string podSpec() const {
        const std::string claim =
            fmt::format("resourceClaims: [{{name: gpus, resourceClaimTemplateName: gpus-{}}}],", gpus);
        return fmt::format(
            "{} {} containers: [{{name: main, image: work, resources: {{requests: {{cpu: {}, memory: {}Mi}}, {}}}}}]",
            more, byClaim ? claim : "", cpu, mebibytes,
            byClaim ? "claims: [{name: gpus}]" : fmt::format("limits: {{nvidia.com/gpu: {}}}", gpus));
    }
    std::string metadata(std::string_view annotation) const {
        return fmt::format("name: {}, namespace: {}, labels: {{{}}}, annotations: {{stowage/submit-at: {}s, {}}}", name,
                           ns, labels, at, annotation);
    }
    std::string asJob() const {
        return listed(
            "batch/v1", "Job", metadata(fmt::format("stowage/duration: {}s", seconds)),
            fmt::format(
                "spec: {{parallelism: {0}, completions: {0}, template: {{spec: {{restartPolicy: Never, {1}}}}}}}", pods,
                podSpec()));
    }
    std::string asGang(bool needsOneRack) {
        more += fmt::format("schedulingGroup: {{podGroupName: {}}},", name);
        return listed("scheduling.k8s.io/v1beta1", "PodGroup", metadata(""),
                      fmt::format("spec: {{schedulingPolicy: {{gang: {{minCount: {}}}}}, {}}}", pods,
                                  needsOneRack ? "schedulingConstraints: {topology: [{key: stowage/rack}]}" : "")) +
               asJob();
    }
    std::string asDeployment() const {
        return listed("apps/v1", "Deployment", metadata(""),
                      fmt::format("spec: {{replicas: {0}, selector: {{matchLabels: {{app: {1}}}}}, template: "
                                  "{{metadata: {{labels: {{app: {1}}}}}, spec: {{{2}}}}}}}",
                                  pods, name, podSpec()));
    }
};

Work drawWork(Random& random, int index, double gap) {
    return {.name = fmt::format("job-{}", index),
            .gpus = 1 << random.below(4),
            .at = static_cast<int>(index * gap),
            .seconds = random.between(600, 2 * kHourSeconds)};
}

std::string smallJobs(int count, double gap, std::uint64_t seed, const auto& adjust) {
    Random random(seed);
    std::string yaml;
    for (int index = 0; index < count; ++index) {
        Work work = drawWork(random, index, gap);
        adjust(work, index, random);
        yaml += work.asJob();
    }
    return yaml;
}

std::string jobsWithinAnHour(int count, std::uint64_t seed, const auto& adjust) {
    return smallJobs(count, 1.0 * kHourSeconds / count, seed, adjust);
}

std::string claimTemplates(std::string_view ns) {
    std::string yaml;
    for (const int gpus : {1, 2, 4, 8})
        yaml +=
            listed("resource.k8s.io/v1", "ResourceClaimTemplate", fmt::format("name: gpus-{}, namespace: {}", gpus, ns),
                   fmt::format("spec: {{spec: {{devices: {{requests: [{{name: gpu, exactly: {{deviceClassName: "
                               "gpu.nvidia.com, count: {}}}}}]}}}}}}",
                               gpus));
    return yaml;
}

std::string nodeAgent() {
    return listed("apps/v1", "DaemonSet", "name: agent, namespace: kube-system",
                  R"(spec: {selector: {matchLabels: {app: agent}},
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: main, image: agent, resources: {requests: {cpu: 1}}}]}}})");
}

struct Queues {
    int gpus = 64; ///< Of each of four teams.
    int cpu = 100'000;
    bool byTopology = true;
    std::string_view policy = "preemption: {reclaimWithinCohort: Any}";

    std::string yaml() const {
        std::string text = listed(
            kKueueVersion, "ResourceFlavor", "name: h100",
            fmt::format("spec: {{nodeLabels: {{stowage/pool: h100}}, {}}}", byTopology ? "topologyName: hall" : ""));
        if (byTopology)
            text += listed(kKueueVersion, "Topology", "name: hall",
                           "spec: {levels: [{nodeLabel: stowage/block}, {nodeLabel: stowage/rack}, {nodeLabel: "
                           "kubernetes.io/hostname}]}");
        for (int team = 0; team < 4; ++team) {
            text += listed(kKueueVersion, "LocalQueue", fmt::format("name: default, namespace: team-{}", team),
                           fmt::format("spec: {{clusterQueue: team-{}}}", team));
            text += listed(kKueueVersion, "ClusterQueue", fmt::format("name: team-{}", team),
                           fmt::format(R"(spec: {{cohortName: lab, namespaceSelector: {{}}, {}, resourceGroups: [{{
  coveredResources: [nvidia.com/gpu, cpu, memory], flavors: [{{name: h100, resources: [
  {{name: nvidia.com/gpu, nominalQuota: {}}}, {{name: cpu, nominalQuota: {}}}, {{name: memory, nominalQuota: 1000Ti}}]}}]}}]}})",
                                       policy, gpus, cpu));
        }
        return text;
    }
};

std::string demandOf(int days, int trainingsADay) {
    return listed("stowage/v1", "Demand", "name: lab",
                  fmt::format(R"(spec: {{period: {}d,
  arrivals: {{peakHour: 14, night: 0.2, weekend: 0.4}}, jobs: [
  {{name: train, perDay: {}, gpus: 8, medianDuration: 1h, p95Duration: 4h}},
  {{name: notebook, perDay: {}, gpus: 1, medianDuration: 1h, p95Duration: 4h}}]}})",
                              days, trainingsADay, 2 * trainingsADay));
}

/// A Deployment of 20 pods for every five nodes. In `rule`, `{0}` is its selector.
std::string appsWith(int nodes, std::string_view rule) {
    std::string yaml;
    for (int app = 0; app < nodes / 5; ++app)
        yaml += Work{.name = fmt::format("app-{}", app),
                     .pods = 20,
                     .more = fmt::format(fmt::runtime(rule),
                                         fmt::format("labelSelector: {{matchLabels: {{app: app-{}}}}}", app))}
                    .asDeployment();
    return yaml;
}

constexpr auto kAsDrawn = [](Work&, int, Random&) {};

std::string noBacklog(int jobs, std::uint64_t seed) {
    return h100Pool(32) + scenarioWith("until: 3650d") + smallJobs(jobs, 82, seed, kAsDrawn);
}

std::string plainBacklog(int jobs, std::uint64_t seed) {
    return h100Pool(32) + jobsWithinAnHour(jobs, seed, kAsDrawn);
}

std::string distinctBacklog(int jobs, std::uint64_t seed) {
    return h100Pool(32) +
           jobsWithinAnHour(jobs, seed, [](Work& work, int index, Random&) { work.mebibytes = 16'000 + index; });
}

std::string claimBacklog(int jobs, std::uint64_t seed) {
    return h100Pool(32, "deviceMode: DRA") + claimTemplates("ml") +
           jobsWithinAnHour(jobs, seed, [](Work& work, int, Random&) { work.byClaim = true; });
}

std::string gangBacklog(int gangs, std::uint64_t seed) {
    Random random(seed);
    std::string yaml = h100Pool(64) + scenarioWith("until: 3650d");
    for (int index = 0; index < gangs; ++index) {
        Work work = drawWork(random, index, 1.0 * kHourSeconds / gangs);
        work.gpus = 8;
        work.pods = random.between(2, 4);
        yaml += work.asGang(true);
    }
    return yaml;
}

std::string kueueBacklog(int jobs, std::uint64_t seed) {
    return h100Pool(32) + scenarioWith("until: 3650d") + Queues().yaml() +
           jobsWithinAnHour(jobs, seed, [](Work& work, int index, Random& random) {
               work.mebibytes = 16'000 + index;
               work.ns = fmt::format("team-{}", random.below(4));
           });
}

std::string kaiBacklog(int jobs, std::uint64_t seed) {
    std::string yaml = h100Pool(32) + scenarioWith("until: 3650d");
    for (int team = 0; team < 4; ++team)
        yaml +=
            listed("scheduling.run.ai/v2", "Queue", fmt::format("name: team-{}", team),
                   "spec: {resources: {gpu: {quota: 32, limit: -1, overQuotaWeight: 1}, cpu: {quota: -1, limit: -1}, "
                   "memory: {quota: -1, limit: -1}}}");
    return yaml + jobsWithinAnHour(jobs, seed, [](Work& work, int, Random& random) {
               work.labels = fmt::format("kai.scheduler/queue: team-{}", random.below(4));
               work.more = "schedulerName: kai-scheduler,";
           });
}

std::string preemption(int nodes, std::uint64_t seed) {
    return h100Pool(nodes) + scenarioWith(fmt::format("seed: {}", seed)) + priorityClass("high", 1000) +
           Work{.name = "low", .pods = 8 * nodes}.asDeployment() +
           Work{.name = "urgent", .pods = nodes / 2, .gpus = 8, .at = 600, .more = "priorityClassName: high,"}.asJob();
}

std::string antiAffinity(int nodes, std::uint64_t seed) {
    return h100Pool(nodes) + scenarioWith(fmt::format("seed: {}", seed)) +
           appsWith(nodes, "affinity: {{podAntiAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: "
                           "[{{topologyKey: kubernetes.io/hostname, {0}}}]}}}},");
}

std::string topologySpread(int nodes, std::uint64_t seed) {
    return h100Pool(nodes, "deviceMode: DevicePlugin, zones: [a, b, c]") + scenarioWith(fmt::format("seed: {}", seed)) +
           appsWith(nodes,
                    "topologySpreadConstraints: [{{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, "
                    "whenUnsatisfiable: DoNotSchedule, {0}}}, "
                    "{{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, {0}}}],");
}

std::string planOfDays(int days, std::uint64_t seed) {
    return scenarioWith(fmt::format("until: {}d, seed: {}, autoscaler: {{model: ClusterAutoscaler}}", days, seed)) +
           demandOf(days, 50) +
           listed("stowage/v1", "Plan", "name: lab",
                  R"(spec: {seeds: 1, policies: [], targets: {waits: [{p95: 30m}]}, candidates: [
  {name: reserved, machine: hgx-h100, deviceMode: DevicePlugin, terms: Reserved, pricePerHour: 31, maxNodes: 16, step: 8},
  {name: burst, machine: hgx-h100, deviceMode: DevicePlugin, terms: OnDemand, pricePerHour: 55, maxNodes: 32}]})");
}

constexpr std::array kShapes{
    Shape{"no backlog", noBacklog, 600, 200},
    Shape{"backlog", plainBacklog, 600, 160},
    Shape{"backlog of unlike jobs", distinctBacklog, 140, 160},
    Shape{"backlog with claims", claimBacklog, 400, 120},
    Shape{"backlog of gangs", gangBacklog, 50, 45},
    Shape{"Kueue, unlike jobs", kueueBacklog, 160, 200},
    Shape{"backlog under KAI", kaiBacklog, 3000, 160},
    Shape{"preemption", preemption, 60, 30},
    Shape{"anti-affinity", antiAffinity, 250, 110},
    Shape{"spread", topologySpread, 350, 110},
    Shape{"Cluster Autoscaler",
          [](int days, std::uint64_t seed) { return daysOfDemand(days, "ClusterAutoscaler", seed); }, 1, 1},
    Shape{"Karpenter", [](int days, std::uint64_t seed) { return daysOfDemand(days, "Karpenter", seed); }, 1, 1},
    Shape{"plan", planOfDays, 1, 1, "plan"},
};

} // namespace

std::span<const Shape> allShapes() {
    return kShapes;
}

std::string daysOfDemand(int days, std::string_view model, std::uint64_t seed) {
    return (model == "None"
                ? h100Pool(64)
                : h100Pool(0, "deviceMode: DevicePlugin, minReplicas: 0, maxReplicas: 64, provisionDelay: 5m")) +
           scenarioWith(fmt::format("until: {}d, seed: {}, autoscaler: {{model: {}}}", days, seed, model)) +
           demandOf(days, 100);
}

std::string busyCluster(int days, std::string_view model, std::uint64_t seed, double share) {
    const auto part = [share](int whole) { return static_cast<int>(whole * share); };
    std::string jobs;
    for (const std::string_view kind :
         {"name: notebook, perDay: 249.94, gpus: 1, cpu: 8, memory: 64Gi, medianDuration: 3h, p95Duration: 16h",
          "name: tune, perDay: 150, gpus: 4, cpu: 32, memory: 256Gi, medianDuration: 6h, p95Duration: 30h",
          "name: train, perDay: 100, gpus: 8, cpu: 64, memory: 512Gi, medianDuration: 12h, p95Duration: 48h",
          "name: gang, perDay: 40, pods: 4, gpus: 8, cpu: 64, memory: 512Gi, medianDuration: 20h, p95Duration: 72h",
          "name: pretrain, perDay: 8, pods: 16, gpus: 8, cpu: 64, memory: 512Gi, medianDuration: 36h, p95Duration: 5d"})
        jobs += fmt::format("{{{}, checkpointInterval: 1h, labels: {{kueue.x-k8s.io/queue-name: default}}}},\n", kind);
    return h100Pool(part(100),
                    fmt::format("deviceMode: DevicePlugin, minReplicas: {}, maxReplicas: {}, provisionDelay: 5m",
                                part(100), part(1000))) +
           scenarioWith(fmt::format("until: {}d, seed: {}, autoscaler: {{model: {}}}, failures: {{preset: Llama3}}",
                                    days, seed, model)) +
           Queues{.gpus = part(1600), .byTopology = false}.yaml() +
           listed("stowage/v1", "Demand", "name: lab",
                  fmt::format(R"(spec: {{period: {}d, growth: {},
  tenants: {{team-0: 4, team-1: 3, team-2: 2, team-3: 1}}, arrivals: {{peakHour: 14, night: 0.4, weekend: 0.6}}, jobs: [{}]}})",
                              days, share, jobs));
}

std::string mixedBacklog(std::uint64_t seed) {
    constexpr int kJobs = 70;
    constexpr std::string_view kModels[] = {"None", "None", "ClusterAutoscaler", "Karpenter"};
    constexpr std::string_view kPolicies[] = {
        "preemption: {reclaimWithinCohort: Any}", "preemption: {withinClusterQueue: LowerPriority}",
        "preemption: {reclaimWithinCohort: LowerPriority, withinClusterQueue: LowerOrNewerEqualPriority}",
        "queueingStrategy: StrictFIFO", "queueingStrategy: BestEffortFIFO"};
    Random random(seed);
    const bool hasQueues = random.chance(45), byClaim = !hasQueues && random.chance(30),
               hasPriorities = random.chance(60);
    const int gangShare = hasQueues ? 0 : 20 * random.between(0, 2);
    const std::string_view model = kModels[random.below(std::size(kModels))];
    std::string yaml = h100Pool(6, fmt::format("deviceMode: {}, {}", byClaim ? "DRA" : "DevicePlugin",
                                               model == "None" ? "" : "minReplicas: 1, maxReplicas: 9"));
    const int minor = gangShare > 0 ? 37 : random.between(34, 37), failsAt = random.between(10, 90),
              drainsAt = random.between(10, 200);
    yaml += scenarioWith(fmt::format(R"(seed: {}, kubernetesVersion: "1.{}", autoscaler: {{model: {}}}, timeline: [
  {{at: {}m, failNode: h100-1}}, {{at: 100m, repairNode: h100-1}}, {{at: {}m, drain: h100-2}}])",
                                     seed, minor, model, failsAt, drainsAt));
    yaml += priorityClass("high", 1000) + priorityClass("spare", -20) + claimTemplates("ml");
    if (random.chance(50)) yaml += nodeAgent();
    if (hasQueues)
        yaml += Queues{random.between(8, 16), random.chance(30) ? 60 : 100'000, random.chance(60),
                       kPolicies[random.below(std::size(kPolicies))]}
                    .yaml();
    if (hasQueues && random.chance(40))
        yaml += "---\n{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, fairSharing: "
                "{preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}\n";
    for (int index = 0; index < kJobs; ++index) {
        Work work = drawWork(random, index, 50);
        work.byClaim = byClaim;
        work.cpu = random.chance(20) ? random.between(33, 63) : random.between(4, 7);
        work.mebibytes = random.chance(20) ? random.between(600'000, 1'000'000) : random.between(17'000, 30'000);
        work.pods = random.chance(20) ? random.between(2, 3) : 1;
        if (hasQueues) work.ns = fmt::format("team-{}", random.below(4));
        if (random.chance(gangShare)) {
            work.pods = random.between(2, 3);
            yaml += work.asGang(random.chance(50));
            continue;
        }
        if (hasPriorities && random.chance(30))
            work.more = fmt::format("priorityClassName: {},", random.chance(60) ? "high" : "spare");
        yaml += work.asJob();
    }
    return yaml;
}

} // namespace stowage::test
