#include "tests/engine/properties/quota_scenario.hpp"

#include "engine/core/random.hpp"

#include <fmt/format.h>

namespace stowage::test {
namespace {

constexpr int kNodesInPool = 12, kLastMinute = 90;

/// YAML in flow style is all braces, so its blanks are written `$`.
std::string fill(std::string_view text, std::initializer_list<std::string> values) {
    std::string filled;
    const std::string* next = values.begin();
    for (const char letter : text) filled += letter == '$' ? *next++ : std::string(1, letter);
    return filled;
}

std::string kueueObject(const char* kind, const std::string& name, const std::string& rest) {
    return fill("{apiVersion: kueue.x-k8s.io/v1beta2, kind: $, metadata: {name: $}, $}", {kind, name, rest});
}

std::string quotaFields(const QuotaTerms& terms, const char* parentField) {
    std::string flavors;
    for (std::size_t i = 0; i < kFlavors.size(); ++i) {
        const auto& [nominal, borrowing, lending] = terms.flavors[i];
        flavors += fill("{name: $, resources: [{name: nvidia.com/gpu, nominalQuota: $$$}]}, ",
                        {kFlavors[i], std::to_string(nominal),
                         borrowing ? fmt::format(", borrowingLimit: {}", *borrowing) : "",
                         lending ? fmt::format(", lendingLimit: {}", *lending) : ""});
    }
    return fill("$resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [$]}]",
                {terms.parent.empty() ? "" : fmt::format("{}: {}, ", parentField, terms.parent), flavors});
}

class Generator {
public:
    explicit Generator(std::uint64_t seed) : m_random(seed) {}

    QuotaScenario run() {
        addCluster();
        addTree();
        for (int i = m_random.between(12, 24); i > 0; --i) addWorkload(fmt::format("w{}", i));
        for (int i = m_random.between(0, 4); i > 0; --i) addOutage();
        add(fill("{apiVersion: stowage/v1, kind: Scenario, metadata: {name: random}, spec: {timeline: [\n$]}}",
                 {m_timeline}));
        return std::move(m_scenario);
    }

private:
    /// What stays the same when a workload is written again with another size.
    struct Draft {
        std::string name;
        std::string queue;
        std::string labels;
        int submittedAt = 0;
        int minutes = 0;
    };

    void add(const std::string& object) { m_scenario.yaml += "---\n" + object + "\n"; }
    void at(int minute, const std::string& action) {
        m_timeline += fmt::format("  {{at: {}m, {}}},\n", minute, action);
    }
    void apply(int minute, const std::string& object) { at(minute, "apply: [" + object + "]"); }
    std::string number(int low, int high) { return std::to_string(m_random.between(low, high)); }
    const char* pick(std::initializer_list<const char*> words) { return words.begin()[m_random.below(words.size())]; }

    void addCluster() {
        m_hasTopology = m_random.chance(30);
        add(kueueObject("Topology", "site",
                        "spec: {levels: [{nodeLabel: stowage/rack}, {nodeLabel: kubernetes.io/hostname}]}"));
        for (const char* flavor : kFlavors) {
            add(fill(
                "{apiVersion: stowage/v1, kind: NodePool, metadata: {name: $}, spec: {replicas: $, nodesPerRack: 3,"
                " template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}}}",
                {flavor, std::to_string(kNodesInPool)}));
            add(kueueObject(
                "ResourceFlavor", flavor,
                fill("spec: {nodeLabels: {stowage/pool: $}$}", {flavor, m_hasTopology ? ", topologyName: site" : ""})));
        }
        for (const char* value : {"1", "2", "3"})
            add(kueueObject("WorkloadPriorityClass", fmt::format("p{}", value), fmt::format("value: {}", value)));
        add(fill("{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, "
                 "waitForPodsReady: {timeout: 10m, blockAdmission: $}$}",
                 {m_random.chance(15) ? "true" : "false",
                  m_random.chance(40)
                      ? ", fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}"
                      : ""}));
    }

    QuotaTerms makeTerms(std::string name, int cohorts, int mostNominal) {
        QuotaTerms terms{std::move(name)};
        if (cohorts > 0 && m_random.chance(90)) terms.parent = "c" + number(0, cohorts - 1);
        for (QuotaTerms::Flavor& flavor : terms.flavors) {
            flavor.nominal = m_random.between(0, mostNominal);
            if (terms.parent.empty()) continue;
            if (m_random.chance(40)) flavor.borrowingLimit = m_random.between(0, 6);
            if (m_random.chance(40)) flavor.lendingLimit = m_random.between(0, flavor.nominal);
        }
        return terms;
    }

    void addTree() {
        const int cohorts = m_random.between(1, 3);
        for (int i = 0; i < cohorts; ++i) {
            const QuotaTerms& terms = m_scenario.terms.emplace_back(makeTerms(fmt::format("c{}", i), i, 3));
            add(kueueObject("Cohort", terms.name, fill("spec: {$}", {quotaFields(terms, "parentName")})));
        }
        m_queues = m_random.between(2, 4);
        for (int i = 0; i < m_queues; ++i) addQueue(makeTerms(fmt::format("q{}", i), cohorts, 8));
    }

    void addQueue(QuotaTerms terms) {
        const std::string reclaims = pick({"Never", "LowerPriority", "Any", "Any"});
        const std::string policies =
            fill("namespaceSelector: {}, queueingStrategy: $, fairSharing: {weight: $}, flavorFungibility: "
                 "{whenCanBorrow: $, "
                 "whenCanPreempt: $}, preemption: {withinClusterQueue: $, reclaimWithinCohort: $, borrowWithinCohort: "
                 "{policy: $}}",
                 {pick({"BestEffortFIFO", "BestEffortFIFO", "StrictFIFO"}), number(1, 3),
                  pick({"MayStopSearch", "TryNextFlavor"}), pick({"MayStopSearch", "TryNextFlavor"}),
                  pick({"Never", "LowerPriority", "LowerOrNewerEqualPriority"}), reclaims,
                  reclaims != "Never" && m_random.chance(30) ? "LowerPriority" : "Never"});
        const auto written = [&](const char* stop) {
            return kueueObject("ClusterQueue", terms.name,
                               fill("spec: {$, stopPolicy: $, $}", {policies, stop, quotaFields(terms, "cohortName")}));
        };
        add(written("None"));
        add(kueueObject("LocalQueue", terms.name, fill("spec: {clusterQueue: $}", {terms.name})));
        m_scenario.terms.push_back(terms);
        if (!m_random.chance(40)) return;
        const int minute = m_random.between(10, kLastMinute);
        apply(minute - 5, written(pick({"None", "Hold", "HoldAndDrain"})));
        const QuotaScenario::Raise& raise = m_scenario.raises.emplace_back(
            QuotaScenario::Raise{std::chrono::minutes(minute), m_scenario.terms.size() - 1,
                                 m_random.below(kFlavors.size()), m_random.between(0, 4)});
        terms.flavors[raise.flavor].nominal += raise.gpus;
        apply(minute, written("None"));
    }

    static std::string podSpec(const std::string& gpus, const char* restartPolicy) {
        return fill("{restartPolicy: $, containers: [{name: main, resources: {limits: {nvidia.com/gpu: $}}}]}",
                    {restartPolicy, gpus});
    }

    std::string podTemplate(const Draft& draft, const char* restartPolicy) {
        const bool wantsRack = m_hasTopology && m_random.chance(50);
        return fill("{metadata: {labels: {team: $, app: $}, annotations: {$}}, spec: $}",
                    {draft.queue, draft.name, wantsRack ? "kueue.x-k8s.io/podset-required-topology: stowage/rack" : "",
                     podSpec(number(1, 3), restartPolicy)});
    }

    static std::string object(const char* type, const Draft& draft, const std::string& annotations,
                              const std::string& spec) {
        return fill("{$, metadata: {name: $, labels: {team: $, kueue.x-k8s.io/queue-name: $, $}, "
                    "annotations: {stowage/submit-at: $m, $$}}, spec: $}",
                    {type, draft.name, draft.queue, draft.queue, draft.labels, std::to_string(draft.submittedAt),
                     draft.minutes > 0 ? fmt::format("stowage/duration: {}m, ", draft.minutes) : "", annotations,
                     spec});
    }

    std::string jobSpec(const Draft& draft) {
        const int pods = m_random.between(1, 5);
        return fill("{parallelism: $, completions: $, template: $}",
                    {std::to_string(pods), number(pods, 7), podTemplate(draft, "Never")});
    }

    std::string replicated(const Draft& draft) {
        return fill("{replicas: $, selector: {matchLabels: {app: $}}, template: $}",
                    {number(1, 3), draft.name, podTemplate(draft, "Always")});
    }

    /// Each call gives other sizes.
    std::string workload(int kind, const Draft& draft) {
        Draft serving = draft;
        serving.minutes = 0;
        switch (kind) {
        case 0: return object("apiVersion: batch/v1, kind: Job", draft, "", jobSpec(draft));
        case 1:
            return object("apiVersion: batch/v1, kind: Job", draft, "kueue.x-k8s.io/job-min-parallelism: '1'",
                          jobSpec(draft));
        case 2:
            return object("apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet", draft, "",
                          fill("{replicatedJobs: [{name: part, replicas: $, template: {spec: $}}]}",
                               {number(1, 2), jobSpec(draft)}));
        case 3:
            // By default its workers would outlive it, and its quota.
            return object(
                "apiVersion: kubeflow.org/v1, kind: PyTorchJob", draft, "",
                fill("{runPolicy: {cleanPodPolicy: All}, pytorchReplicaSpecs: {Master: {replicas: 1, template: $}, "
                     "Worker: {replicas: $, template: $}}}",
                     {podTemplate(draft, "Never"), number(1, 2), podTemplate(draft, "Never")}));
        case 4: return object("apiVersion: apps/v1, kind: Deployment", serving, "", replicated(draft));
        case 5: return object("apiVersion: apps/v1, kind: StatefulSet", serving, "", replicated(draft));
        case 6:
            return object("apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet", serving, "",
                          fill("{replicas: $, leaderWorkerTemplate: {size: $, workerTemplate: $}}",
                               {number(1, 2), number(1, 3), podTemplate(draft, "Always")}));
        default: return object("apiVersion: v1, kind: Pod", draft, "", podSpec(number(1, 6), "Never"));
        }
    }

    /// Some of its pods are lost, and latecomers of any size claim their places.
    void addPodGroup(const Draft& group) {
        const int size = m_random.between(2, 4), latecomers = m_random.between(0, 3);
        for (int i = 0; i < size + latecomers; ++i) {
            Draft pod = group;
            pod.name += fmt::format("-{}", i);
            pod.labels += ", kueue.x-k8s.io/pod-group-name: " + group.name;
            pod.minutes = m_random.between(2, 40);
            pod.submittedAt += i < size ? 0 : m_random.between(5, 25);
            add(object("apiVersion: v1, kind: Pod", pod,
                       fmt::format("kueue.x-k8s.io/pod-group-total-count: '{}'", size),
                       podSpec(number(1, 3), "Never")));
            if (m_random.chance(35))
                at(pod.submittedAt + m_random.between(1, 10), fill("delete: {kind: Pod, name: $}", {pod.name}));
        }
    }

    void addWorkload(std::string name) {
        const Draft draft{std::move(name), "q" + number(0, m_queues - 1),
                          "kueue.x-k8s.io/priority-class: p" + number(1, 3), 5 * m_random.between(0, 12),
                          m_random.between(5, 30)};
        const int kind = m_random.between(0, 9);
        if (kind >= 8) return addPodGroup(draft);
        add(workload(kind, draft));
        if (m_random.chance(30)) apply(draft.submittedAt + m_random.between(1, 20), workload(kind, draft));
    }

    void addOutage() {
        const std::string node = fmt::format("{}-{}", kFlavors[m_random.below(kFlavors.size())], number(0, 3));
        const int minute = m_random.between(5, kLastMinute);
        const bool drains = m_random.chance(50);
        at(minute, (drains ? "drain: " : "failNode: ") + node);
        at(minute + m_random.between(1, 20), (drains ? "uncordon: " : "repairNode: ") + node);
    }

    Random m_random;
    QuotaScenario m_scenario;
    std::string m_timeline;
    int m_queues = 0;
    bool m_hasTopology = false;
};

} // namespace

QuotaScenario randomQuotaScenario(std::uint64_t seed) {
    return Generator(seed).run();
}

} // namespace stowage::test
