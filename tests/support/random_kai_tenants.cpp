#include "engine/core/random.hpp"
#include "tests/support/random_tenants.hpp"

#include <array>

#include <fmt/format.h>

namespace stowage::test {
namespace {

class KaiGenerator {
public:
    explicit KaiGenerator(std::uint64_t seed) : m_random(seed) {}

    RandomTenants make() {
        addCluster();
        const int ofAll = m_random.between(8, 20);
        addQueue("all", "", ofAll, ofAll);
        m_made.capabilities["all"] = {ofAll, {"q0", "q1", "q2"}};
        for (const char* name : {"q0", "q1", "q2"}) {
            const int limit = m_random.between(3, ofAll);
            addQueue(name, "all", m_random.between(0, 4), limit);
            m_made.capabilities[name] = {limit, {name}};
        }
        for (int job = m_random.between(10, 40); job > 0; --job) addJob(job);
        return std::move(m_made);
    }

private:
    void add(std::string_view version, std::string_view kind, std::string_view metadata, std::string_view rest) {
        m_made.yaml +=
            fmt::format("---\n{{apiVersion: {}, kind: {}, metadata: {{{}}}, {}}}\n", version, kind, metadata, rest);
    }
    std::string sometimes(int percent, const std::string& text) { return m_random.chance(percent) ? text : ""; }

    void addCluster() {
        std::string settings = sometimes(25, "placementStrategy: {gpu: spread},");
        settings += sometimes(25, "minRuntime: {preemptMinRuntime: 4m, reclaimMinRuntime: 7m},");
        settings += sometimes(25, "usageDBConfig: {usageParams: {windowSize: 1h, halfLifePeriod: 20m}},");
        add("kai.scheduler/v1", "SchedulingShard", "name: default", "spec: {" + settings + "}");
        add("kai.scheduler/v1alpha1", "Topology", "name: hall", "spec: {levels: [{nodeLabel: rack}]}");
        for (int node = m_random.between(3, 7); node >= 0; --node)
            add("v1", "Node",
                fmt::format("name: n{}, labels: {{rack: r{}, nvidia.com/gpu.memory: '40000'}}", node, node % 2),
                fmt::format("status: {{allocatable: {{cpu: 16, memory: 64Gi, pods: 12, nvidia.com/gpu: {}}}}}",
                            m_random.chance(70) ? 4 : 2));
        const int cordonAt = m_random.between(0, 60), drainAt = m_random.between(20, 80);
        add("stowage/v1", "Scenario", "name: s",
            fmt::format(
                "spec: {{timeline: [{{at: {}m, cordon: n0}}, {{at: 70m, uncordon: n0}}, {{at: {}m, drain: n1}}, "
                "{{at: 90m, uncordon: n1}}]}}",
                cordonAt, drainAt));
    }

    void addQueue(std::string_view name, std::string_view parent, int quota, int limit) {
        add("scheduling.run.ai/v2", "Queue", fmt::format("name: {}", name),
            fmt::format("spec: {{parentQueue: '{}', resources: {{gpu: {{quota: {}, limit: {}, overQuotaWeight: {}}}, "
                        "cpu: {{quota: -1, limit: -1}}, memory: {{quota: -1, limit: -1}}}}}}",
                        parent, quota, limit, m_random.between(1, 3)));
    }

    void addJob(int index) {
        // Few enough different ones that many wait side by side in a lane.
        constexpr std::array kClasses{"train", "train", "train", "build-preemptible", "build"};
        const std::string_view priority = kClasses.at(m_random.below(kClasses.size()));
        const int queue = m_random.between(0, 2), pods = m_random.between(1, 3),
                  quorum = m_random.chance(70) ? pods : 1;
        const int gpus = m_random.between(1, 2), tenths = m_random.chance(20) ? m_random.between(2, 6) : 0;
        const int submitAt = 5 * m_random.between(0, 12), duration = m_random.between(200, 1800);
        const std::string topology =
            sometimes(20, "kai.scheduler/topology: hall, kai.scheduler/topology-required-placement: rack,");
        std::string rules = sometimes(15, "nodeSelector: {rack: r0},");
        rules += sometimes(4, "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
                              "[{topologyKey: rack, labelSelector: {matchLabels: {queue: q0}}}]}},");
        add("batch/v1", "Job",
            fmt::format("name: job{}, annotations: {{{} stowage/submit-at: {}m, stowage/duration: {}s, "
                        "kai.scheduler/batch-min-member: '{}'}}",
                        index, topology, submitAt, duration, quorum),
            fmt::format(
                "spec: {{parallelism: {0}, completions: {0}, backoffLimit: 100, template: {{metadata: {{labels: "
                "{{queue: q{1}, kai.scheduler/queue: q{1}, fixed: '{2}', share: '{3}'}}, annotations: {{{4}}}}}, "
                "spec: {{schedulerName: kai-scheduler, restartPolicy: Never, priorityClassName: {5}, {6} "
                "terminationGracePeriodSeconds: 20, containers: [{{name: main, resources: {{requests: {{cpu: 3}}, "
                "limits: {{{7}}}}}}}]}}}}}}",
                pods, queue, priority == "build", tenths, tenths > 0 ? fmt::format("gpu-fraction: '0.{}'", tenths) : "",
                priority, rules, tenths > 0 ? "" : fmt::format("nvidia.com/gpu: {}", gpus)));
    }

    Random m_random;
    RandomTenants m_made;
};

} // namespace

RandomTenants randomKaiTenants(std::uint64_t seed) {
    return KaiGenerator(seed).make();
}

} // namespace stowage::test
