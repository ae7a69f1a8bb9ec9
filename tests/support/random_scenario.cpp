#include "tests/support/random_scenario.hpp"

#include "engine/core/random.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace stowage::test {
namespace {

/// The members of a flow map, or the items of a flow list.
class Parts {
public:
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        m_parts.push_back(fmt::format(format, std::forward<Args>(args)...));
    }
    std::string str() const { return fmt::format("{}", fmt::join(m_parts, ", ")); }

private:
    std::vector<std::string> m_parts;
};

std::string object(std::string_view apiVersion, std::string_view kind, std::string_view metadata,
                   std::string_view spec) {
    return fmt::format("{{apiVersion: {}, kind: {}, metadata: {{{}}}, spec: {{{}}}}}", apiVersion, kind, metadata,
                       spec);
}

/// Draws are made one to a statement, since the order in which arguments are worked out is the compiler's to choose.
class Writer {
public:
    explicit Writer(std::uint64_t seed) : m_random(seed) {}

    std::string scenario() {
        m_minor = m_random.chance(40) ? 37 : m_random.between(34, 36);
        m_hasGangs = m_minor >= 35 && m_random.chance(60);
        for (int pool = m_random.between(1, 3); pool > 0; --pool) write(newPool());
        writeSharedObjects();
        for (int workload = m_random.between(6, 14); workload > 0; --workload) writeWorkload();
        write(object("stowage/v1", "Scenario", "name: random", settings()));
        return m_text;
    }

    std::string puzzle() {
        write(object("stowage/v1", "Machine", "name: mixed",
                     "extends: hgx-h100, offer: [{gpus: 0-1, as: DynamicMIG}, {gpus: 2, as: Shared}]"));
        write(object("stowage/v1", "NodePool", "name: pool0", "machine: mixed, replicas: 1"));
        for (int pod = m_random.between(0, 4); pod > 0; --pod)
            writeClaimingPod(fmt::format("held{}", pod), {fmt::format("requests: [{}]", request("a", partition(1)))});
        std::vector<std::string> claims;
        for (int claim = m_random.between(1, 2); claim > 0; --claim) claims.push_back(hardClaim());
        writeClaimingPod("probe", claims);
        return m_text;
    }

private:
    std::string_view pick(std::initializer_list<std::string_view> choices) {
        return choices.begin()[m_random.below(choices.size())];
    }
    /// Coarse, so that things often fall on one instant.
    int minute() { return 5 * m_random.between(0, kScenarioMinutes / 10); }
    void write(const std::string& document) { m_text += fmt::format("---\n{}\n", document); }

    std::string newPool() {
        const int replicas = m_random.between(1, 3);
        const std::string name = fmt::format("name: pool{}", m_poolSizes.size());
        m_poolSizes.push_back(replicas);
        Parts spec;
        spec.add("replicas: {}, zones: [a, b], pricePerHour: 7.3", replicas);
        spec.add("machine: {}", pick({"hgx-h100", "hgx-h100-mig", "hgx-h100-shared", "hgx-h100-numa", "l4-server"}));
        spec.add("deviceMode: {}", pick({"DRA", "DRA", "DevicePlugin"}));
        spec.add("nodesPerRack: {}", m_random.between(1, 2));
        if (m_random.chance(15)) spec.add("taints: [{{key: reserved, effect: NoSchedule}}]");
        return object("stowage/v1", "NodePool", name, spec.str());
    }

    static std::string request(std::string_view name, std::string_view exactly) {
        return fmt::format("{{name: {}, exactly: {{{}}}}}", name, exactly);
    }
    std::string partition(int most) {
        const std::string_view profile = pick({"1g.10gb", "1g.20gb", "2g.20gb", "3g.40gb", "4g.40gb"});
        return fmt::format("deviceClassName: mig.nvidia.com, count: {}, selectors: [{{cel: {{expression: "
                           "'device.attributes[\"gpu.nvidia.com\"].profile == \"{}\"'}}}}]",
                           m_random.between(1, most), profile);
    }
    std::string share() {
        return fmt::format("deviceClassName: gpu.nvidia.com, capacity: {{requests: {{memory: {}Gi}}}}, selectors: "
                           "[{{cel: {{expression: device.allowMultipleAllocations}}}}]",
                           m_random.between(10, 60));
    }
    std::string wholeGpus(int most) {
        return fmt::format("deviceClassName: gpu.nvidia.com, count: {}", m_random.between(1, most));
    }
    std::string anyOption(int most) {
        return m_random.chance(70) ? partition(most) : m_random.chance(50) ? share() : wholeGpus(most);
    }
    std::string alternatives(std::string_view name, int most) {
        const std::string best = anyOption(most);
        return fmt::format("{{name: {}, firstAvailable: [{{name: best, {}}}, {{name: next, {}}}]}}", name, best,
                           anyOption(most));
    }

    std::string everydayClaim() {
        switch (m_random.below(7)) {
        case 0: return fmt::format("requests: [{}]", request("gpu", partition(2)));
        case 1: return fmt::format("requests: [{}]", request("gpu", share()));
        case 2: return fmt::format("requests: [{}]", alternatives("gpu", 2));
        case 3: return fmt::format("requests: [{}]", request("gpu", "deviceClassName: mig.nvidia.com"));
        case 4:
            return fmt::format("requests: [{}, {}], constraints: [{{matchAttribute: resource.kubernetes.io/numaNode}}]",
                               request("gpu", wholeGpus(3)), request("nic", "deviceClassName: dra.net"));
        default: return fmt::format("requests: [{}]", request("gpu", wholeGpus(8)));
        }
    }

    std::string hardClaim() {
        Parts requests;
        for (int left = m_random.between(1, 3); left > 0; --left) {
            const std::string name = fmt::format("r{}", left);
            requests.add("{}", m_random.chance(20) ? alternatives(name, 3) : request(name, anyOption(3)));
        }
        return fmt::format("requests: [{}], constraints: [{}]", requests.str(),
                           pick({"", "", "{matchAttribute: gpu.nvidia.com/parentUUID}",
                                 "{matchAttribute: gpu.nvidia.com/parentUUID, requests: [r1]}",
                                 "{distinctAttribute: gpu.nvidia.com/parentUUID, requests: [r1]}",
                                 "{matchAttribute: resource.kubernetes.io/numaNode}"}));
    }

    void writeTemplate(std::string_view name, std::string_view devices) {
        write(object("resource.k8s.io/v1", "ResourceClaimTemplate", fmt::format("name: {}", name),
                     fmt::format("spec: {{devices: {{{}}}}}", devices)));
    }

    void writeClaimingPod(const std::string& name, const std::vector<std::string>& claims) {
        Parts references;
        for (std::size_t i = 0; i < claims.size(); ++i) {
            writeTemplate(fmt::format("{}-{}", name, i), claims[i]);
            references.add("{{name: c{1}, resourceClaimTemplateName: {0}-{1}}}", name, i);
        }
        write(object("v1", "Pod", "name: " + name,
                     fmt::format("resourceClaims: [{}], containers: [{{name: main, image: work}}]{}", references.str(),
                                 name == "probe" ? ", schedulingGates: [{name: example.com/hold}]" : "")));
    }

    void writeSharedObjects() {
        for (int level = 1; level <= 3; ++level)
            write(fmt::format("{{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: level{0}}}, "
                              "value: {0}}}",
                              level));
        write("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: disk.example, "
              "volumeBindingMode: WaitForFirstConsumer}");
        write(object("resource.k8s.io/v1", "ResourceClaim", "name: common",
                     fmt::format("devices: {{{}}}", everydayClaim())));
        write(object("policy/v1", "PodDisruptionBudget", "name: budget",
                     "minAvailable: 2, selector: {matchLabels: {team: red}}"));
        if (m_random.chance(20)) write(object("v1", "ResourceQuota", "name: quota", "hard: {pods: 25}"));
    }

    void addNeighbourRule(Parts& spec) {
        const std::string_view key = pick({"kubernetes.io/hostname", "topology.kubernetes.io/zone"});
        const std::string term =
            fmt::format("topologyKey: {}, labelSelector: {{matchLabels: {{team: {}}}}}", key, pick({"red", "blue"}));
        const std::string_view side = pick({"podAffinity", "podAntiAffinity"});
        if (m_random.chance(40))
            spec.add("topologySpreadConstraints: [{{maxSkew: 1, whenUnsatisfiable: {}, {}}}]",
                     pick({"DoNotSchedule", "ScheduleAnyway"}), term);
        else if (m_random.chance(50))
            spec.add("affinity: {{{}: {{requiredDuringSchedulingIgnoredDuringExecution: [{{{}}}]}}}}", side, term);
        else
            spec.add("affinity: {{{}: {{preferredDuringSchedulingIgnoredDuringExecution: [{{weight: 50, "
                     "podAffinityTerm: {{{}}}}}]}}}}",
                     side, term);
    }

    Parts podSpec(const std::string& name, std::string_view priority) {
        Parts spec, limits;
        limits.add("cpu: {}", pick({"500m", "4", "20", "45"}));
        limits.add("memory: {}", pick({"1Gi", "64Gi", "150Gi", "700Gi"}));
        if (m_random.chance(45)) {
            writeTemplate(name, everydayClaim());
            spec.add("resourceClaims: [{{name: own, resourceClaimTemplateName: {}}}]", name);
        } else if (m_random.chance(15)) {
            spec.add("resourceClaims: [{{name: shared, resourceClaimName: common}}]");
        } else if (m_random.chance(75)) {
            limits.add("{}", pick({"nvidia.com/gpu: 1", "nvidia.com/gpu: 4", "nvidia.com/gpu: 8",
                                   "nvidia.com/mig-1g.10gb: 3"}));
        }
        spec.add("containers: [{{name: main, image: work, resources: {{limits: {{{}}}}}}}]", limits.str());
        spec.add("priorityClassName: {}, terminationGracePeriodSeconds: {}", priority, pick({"0", "30", "300"}));
        if (m_random.chance(50)) spec.add("tolerations: [{{key: reserved, operator: Exists}}]");
        if (m_random.chance(10)) spec.add("nodeSelector: {{topology.kubernetes.io/zone: a}}");
        if (m_random.chance(10))
            spec.add("volumes: [{{name: scratch, ephemeral: {{volumeClaimTemplate: {{spec: {{storageClassName: disk, "
                     "accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}}}}}}}]");
        if (m_random.chance(30)) addNeighbourRule(spec);
        return spec;
    }

    void writeJob(const std::string& name, int submitAt, int pods, const std::string& labels, Parts spec) {
        Parts annotations;
        annotations.add("stowage/submit-at: {}m, stowage/duration: {}m", submitAt, 5 * m_random.between(1, 8));
        if (m_random.chance(30)) annotations.add("stowage/checkpoint-interval: 3m");
        if (m_random.chance(30)) annotations.add("stowage/lockstep: 'true'");
        spec.add("restartPolicy: Never");
        write(object("batch/v1", "Job", fmt::format("name: {}, annotations: {{{}}}", name, annotations.str()),
                     fmt::format("parallelism: {0}, completions: {0}, template: {{metadata: {{labels: {{{1}}}}}, "
                                 "spec: {{{2}}}}}",
                                 pods, labels, spec.str())));
        m_deletable.push_back("kind: Job, name: " + name);
    }

    std::string groupPolicy(std::string_view field, int quorum, std::string_view priority, std::string_view domain) {
        Parts spec;
        spec.add("schedulingPolicy: {{gang: {{{}: {}}}}}, priorityClassName: {}", field, quorum, priority);
        if (m_random.chance(40)) spec.add("schedulingConstraints: {{topology: [{{key: {}}}]}}", domain);
        return spec.str();
    }

    void writeGang(const std::string& name, int submitAt, std::string_view priority, const std::string& parent,
                   const std::string& treeLabels) {
        const int pods = m_random.between(2, 4), quorum = m_random.between(2, pods);
        Parts spec = podSpec(name, priority);
        if (m_minor == 35) {
            write(object("scheduling.k8s.io/v1alpha1", "Workload", "name: " + name,
                         fmt::format("podGroups: [{{name: all, policy: {{gang: {{minCount: {}}}}}}}]", quorum)));
            spec.add("workloadRef: {{name: {}, podGroup: all}}", name);
        } else {
            std::string policy = groupPolicy("minCount", quorum, priority, "stowage/rack");
            if (!parent.empty()) policy += ", parentCompositePodGroupName: " + parent;
            write(object(m_minor == 36 ? "scheduling.k8s.io/v1alpha2" : "scheduling.k8s.io/v1beta1", "PodGroup",
                         "name: " + name, policy));
            spec.add("schedulingGroup: {{podGroupName: {}}}", name);
        }
        writeJob(name, submitAt, pods, fmt::format("gang: {}, quorum: '{}'{}", name, quorum, treeLabels), spec);
    }

    void writeComposite(const std::string& name, int submitAt, std::string_view priority) {
        const int children = m_random.between(2, 3), quorum = m_random.between(2, children);
        write(object("scheduling.k8s.io/v1alpha3", "CompositePodGroup", "name: " + name,
                     groupPolicy("minGroupCount", quorum, priority, "topology.kubernetes.io/zone")));
        for (int child = 0; child < children; ++child)
            writeGang(fmt::format("{}-{}", name, child), submitAt, priority, name,
                      fmt::format(", tree: {}, tree-quorum: '{}'", name, quorum));
    }

    void writeWorkload() {
        const std::string name = fmt::format("w{}", m_workloads++);
        const std::string_view priority = pick({"level1", "level1", "level2", "level3"});
        const int submitAt = m_random.chance(30) ? 0 : minute();
        if (m_hasGangs && m_random.chance(40))
            return m_minor == 37 && m_random.chance(30) ? writeComposite(name, submitAt, priority)
                                                        : writeGang(name, submitAt, priority, "", "");
        const std::string labels = fmt::format("app: {}, team: {}", name, pick({"red", "blue"}));
        const Parts spec = podSpec(name, priority);
        const int pods = m_random.between(1, 8);
        const std::string_view kind = pick({"Job", "Job", "Deployment", "StatefulSet", "Pod"});
        if (kind == "Job") return writeJob(name, submitAt, pods, labels, spec);
        const std::string metadata = fmt::format("name: {}, annotations: {{stowage/submit-at: {}m}}", name, submitAt);
        if (kind == "Pod")
            write(object("v1", kind, fmt::format("{}, labels: {{{}}}", metadata, labels), spec.str()));
        else
            write(object("apps/v1", kind, metadata,
                         fmt::format("replicas: {}, selector: {{matchLabels: {{app: {}}}}}, template: {{metadata: "
                                     "{{labels: {{{}}}}}, spec: {{{}}}}}",
                                     pods, name, labels, spec.str())));
        m_deletable.push_back(fmt::format("kind: {}, name: {}", kind, name));
    }

    /// Something goes wrong, and more often than not is put right.
    void addMishap(Parts& timeline) {
        const std::size_t pool = m_random.below(m_poolSizes.size());
        const std::string node = fmt::format("pool{}-{}", pool, m_random.between(0, m_poolSizes[pool] - 1));
        const std::string device = fmt::format("{{node: {}, device: gpu-{}}}", node, m_random.between(0, 3));
        std::pair<std::string, std::string> actions{"failDevice: " + device, "repairDevice: " + device};
        switch (m_random.below(8)) {
        case 0: actions = {"failNode: " + node, "repairNode: " + node}; break;
        case 1: actions = {"drain: " + node, "uncordon: " + node}; break;
        case 2: actions = {"cordon: " + node, "uncordon: " + node}; break;
        case 3: actions = {fmt::format("delete: {{{}}}", m_deletable[m_random.below(m_deletable.size())]), ""}; break;
        case 4:
            actions = {fmt::format("delete: {{kind: NodePool, name: pool{}}}", pool),
                       fmt::format("apply: [{}]", newPool())};
            break;
        default: break;
        }
        const int at = minute();
        timeline.add("{{at: {}m, {}}}", at, actions.first);
        if (!actions.second.empty() && m_random.chance(70))
            timeline.add("{{at: {}m, {}}}", at + minute(), actions.second);
    }

    std::string settings() {
        Parts spec, timeline;
        spec.add("until: {}m, seed: {}", kScenarioMinutes, m_random.below(1000));
        spec.add("deviceHealth: {}", pick({"Undetected", "Reported", "Evict"}));
        spec.add("kubernetesVersion: '1.{}'", m_minor);
        for (int mishap = m_random.between(0, 6); mishap > 0; --mishap) addMishap(timeline);
        if (m_random.chance(40))
            spec.add(
                "failures: {{repairTime: 20m, rates: [{{part: GPU, meanTimeBetween: 12h}}, {{part: NIC, "
                "meanTimeBetween: 2d}}, {{part: Software, meanTimeBetween: 12h}}, {{part: {}, meanTimeBetween: 6h}}]}}",
                pick({"Server", "Rack"}));
        if (m_minor == 36) spec.add("featureGates: {{WorkloadAwarePreemption: {}}}", m_hasGangs && m_random.chance(50));
        spec.add("timeline: [{}]", timeline.str());
        return spec.str();
    }

    Random m_random;
    std::string m_text;
    std::vector<int> m_poolSizes;
    std::vector<std::string> m_deletable;
    int m_workloads = 0;
    int m_minor = 0;
    bool m_hasGangs = false;
};

} // namespace

std::string randomScenario(std::uint64_t seed) {
    return Writer(seed).scenario();
}

std::string randomDevicePuzzle(std::uint64_t seed) {
    return Writer(seed).puzzle();
}

} // namespace stowage::test
