#include "tests/support/random_tenants.hpp"

#include "engine/core/random.hpp"

#include <fmt/format.h>

namespace stowage::test {
namespace {

class Generator {
public:
    Generator(std::uint64_t seed, bool withCompleteHints) : m_random(seed), m_isTame(withCompleteHints) {}

    RandomTenants make() {
        const int plugin = m_random.between(0, 2);
        addScheduler(plugin);
        addNodes();
        addQueues(plugin == 2);
        for (int level = 0; level < 3; ++level)
            add("{{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: level{0}}}, value: {0}}}",
                level);
        for (int job = m_random.between(10, 40); job > 0; --job) addWorkload(job);
        const int cordonAt = m_random.between(0, 60), drainAt = m_random.between(20, 80);
        add("{{apiVersion: stowage/v1, kind: Scenario, metadata: {{name: s}}, spec: {{timeline: ["
            "{{at: {}m, cordon: n0}}, {{at: 70m, uncordon: n0}}, {{at: {}m, {}: n1}}, {{at: 90m, uncordon: "
            "n1}}]}}}}",
            cordonAt, drainAt, m_isTame ? "cordon" : "drain");
        return std::move(m_made);
    }

private:
    template <typename... Args>
    void add(fmt::format_string<Args...> pattern, Args&&... args) {
        m_made.yaml += "---\n" + fmt::format(pattern, std::forward<Args>(args)...) + "\n";
    }
    std::string maybe(int percent, const std::string& text) { return m_random.chance(percent) ? text : ""; }

    void addScheduler(int plugin) {
        constexpr const char* kQueuePlugins[] = {"proportion", "capacity", "capacity, enableHierarchy: true"};
        std::string actions = "enqueue, allocate", first = "{name: priority}, {name: gang}, {name: conformance}",
                    second;
        for (const char* action : {", preempt", ", reclaim"}) actions += maybe(m_isTame ? 0 : 40, action);
        first += maybe(50, ", {name: fairshare, arguments: {fairshare.halfLifeMinutes: \"20\"}}");
        if (!m_isTame) first += maybe(25, ", {name: sla, arguments: {sla-waiting-time: 10m}}");
        for (const char* name : {"overcommit", "drf, enablePreemptable: false", "binpack", "network-topology-aware"})
            second += maybe(50, fmt::format(", {{name: {}}}", name));
        add("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: volcano-scheduler-configmap}}\ndata:\n"
            "  volcano-scheduler.conf: |\n    actions: \"{}, backfill\"\n    tiers:\n    - plugins: [{}]\n"
            "    - plugins: [{{name: predicates}}, {{name: nodeorder}}, {{name: {}}}{}]",
            actions, first, kQueuePlugins[plugin], second);
    }

    void addNodes() {
        for (int node = m_random.between(3, 7); node >= 0; --node)
            add("{{apiVersion: v1, kind: Node, metadata: {{name: n{}, labels: {{rack: r{}}}}}, status: {{allocatable: "
                "{{cpu: 16, memory: 64Gi, pods: 8, nvidia.com/gpu: {}}}}}}}",
                node, node % 2, m_random.chance(70) ? 4 : 2);
        for (int rack = 0; rack < 2; ++rack)
            add("{{apiVersion: topology.volcano.sh/v1alpha1, kind: HyperNode, metadata: {{name: r{0}}}, spec: {{tier: "
                "1, "
                "members: [{{type: Node, selector: {{labelMatch: {{matchLabels: {{rack: r{0}}}}}}}}}]}}}}",
                rack);
    }

    void addQueues(bool isTree) {
        const int ofAll = m_random.between(6, 14);
        if (isTree) {
            add("{{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {{name: all}}, spec: "
                "{{capability: "
                "{{nvidia.com/gpu: {0}}}, deserved: {{nvidia.com/gpu: {0}}}}}}}",
                ofAll);
            m_made.capabilities["all"] = {ofAll, {"q0", "q1", "q2"}};
        }
        for (int queue = 0; queue < 3; ++queue) {
            const std::string name = fmt::format("q{}", queue);
            const int capability = m_random.between(3, ofAll), weight = m_random.between(1, 3);
            m_made.capabilities[name] = {capability, {name}};
            add("{{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {{name: {}}}, spec: {{weight: {}, "
                "parent: {}, capability: {{nvidia.com/gpu: {}}}, deserved: {{nvidia.com/gpu: 2}}}}}}",
                name, weight, isTree ? "all" : "root", capability);
        }
    }

    void addWorkload(int index) {
        // Few enough different ones that many wait side by side in a lane.
        const int queue = m_random.between(0, 2), ns = m_random.between(0, 1),
                  level = m_random.chance(75) ? 0 : m_random.between(1, 2);
        const int pods = m_random.between(1, 3), quorum = m_random.chance(70) ? pods : 1, gpus = m_random.between(1, 2);
        const int submitAt = 5 * m_random.between(0, 12), duration = m_random.between(200, 1800);
        const std::string selector = maybe(15, "nodeSelector: {rack: r0}, ");
        const std::string resources =
            maybe(95, fmt::format("requests: {{cpu: 3, nvidia.com/gpu: {0}}}, limits: {{nvidia.com/gpu: {0}}}", gpus));
        const auto podTemplate = [&](const std::string& asks) {
            return fmt::format(
                "{{metadata: {{labels: {{queue: q{0}, quorum: \"{1}\"}}, annotations: "
                "{{scheduling.volcano.sh/queue-name: "
                "q{0}}}}}, spec: {{schedulerName: volcano, restartPolicy: Never, priorityClassName: level{2}, {3}"
                "terminationGracePeriodSeconds: {4}, containers: [{{name: main, resources: {{{5}}}}}]}}}}",
                queue, quorum, level, selector, m_isTame ? 0 : 20, asks);
        };
        const std::string metadata = fmt::format(
            "{{name: job{}, namespace: team{}, annotations: {{stowage/submit-at: {}m, stowage/duration: {}s, "
            "scheduling.volcano.sh/group-min-member: \"{}\"}}}}",
            index, ns, submitAt, duration, quorum);
        if (m_random.chance(20))
            return add("{{apiVersion: batch/v1, kind: Job, metadata: {0}, spec: {{parallelism: {1}, completions: {1}, "
                       "template: {2}}}}}",
                       metadata, pods, podTemplate(resources));
        const std::string topology = maybe(20, "networkTopology: {mode: hard, highestTierAllowed: 1}, ");
        const std::string chief = maybe(m_isTame ? 0 : 20, fmt::format(", {{name: chief, replicas: 1, template: {}}}",
                                                                       podTemplate("requests: {cpu: 9}")));
        add("{{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {}, spec: {{queue: q{}, minAvailable: {}, "
            "priorityClassName: level{}, {}tasks: [{{name: worker, replicas: {}, template: {}}}{}]}}}}",
            metadata, queue, quorum, level, topology, pods, podTemplate(resources), chief);
    }

    Random m_random;
    bool m_isTame;
    RandomTenants m_made;
};

} // namespace

RandomTenants randomTenants(std::uint64_t seed, bool withCompleteHints) {
    return Generator(seed, withCompleteHints).make();
}

} // namespace stowage::test
