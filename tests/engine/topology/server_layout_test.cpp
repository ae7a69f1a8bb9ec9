#include "tests/engine/topology/fixtures.hpp"

namespace stowage::topology {
using namespace fixtures;
namespace {

/// Each unit as `part`, or `part[first+count]` for a partition; a time slice adds `/replicas`.
std::string unitsOf(const ServerLayout& layout) {
    std::vector<std::string> words;
    for (const Unit& unit : layout.units) {
        const Part& part = layout.parts.at(unit.part);
        std::string word = part.name.str();
        if (!unit.profile.empty()) word += fmt::format("[{}+{}]", unit.firstSlice, unit.sliceCount);
        const double replicas = unit.sliceCount / (unit.share * part.slices);
        if (unit.fromPlugin && replicas > 1) word += fmt::format("/{:g}", replicas);
        words.push_back(word);
    }
    return fmt::to_string(fmt::join(words, " "));
}

std::string sliceYaml(std::string_view driver, std::string_view contents) {
    return fmt::format("---\napiVersion: resource.k8s.io/v1\nkind: ResourceSlice\nmetadata: {{name: {0}}}\n"
                       "spec: {{driver: {0}, nodeName: n1, pool: {{name: n1}}, {1}}}\n",
                       driver, contents);
}

std::string textOf(std::string_view attribute, std::string_view value) {
    return fmt::format("{}: {{string: '{}'}}", attribute, value);
}

std::string device(std::string_view name, std::string_view attributes = {}, std::string_view more = {}) {
    return fmt::format("{{name: {}, attributes: {{{}}}, {}}},", name, attributes, more);
}

std::string ones(const std::vector<std::string>& names) {
    return fmt::format("{{{}: {{value: 1}}}}", fmt::join(names, ": {value: 1}, "));
}

std::string drawing(const std::vector<std::string>& counters) {
    return fmt::format("consumesCounters: [{{counterSet: set, counters: {}}}]", ones(counters));
}

} // namespace

TEST_CASE("DRA devices are gathered into physical GPUs", "[topology]") {
    struct Case {
        std::string name, driver, devices;
        int gpus;
        std::string want;
    };
    const std::string nvidia = "gpu.nvidia.com", ofA = textOf("parentUUID", "A");
    const auto profile = [&](const char* name) { return ofA + ", " + textOf("profile", name); };
    const std::string amdPart = textOf("parentPciAddr", "0000:19:00.0") + ", " + textOf("partitionProfile", "dpx_nps1");
    const std::vector<Case> cases{
        {"bare names, in slice order", "gpu.example.com", device("gpu-10") + device("gpu-2"), 2, "gpu-10 gpu-2"},
        {"not a GPU", "disk.example.com", device("d"), 0, "d"},
        {"a TPU", "tpu.google.com", device("chip"), 1, "chip"},
        {"passthrough of the same card", nvidia,
         device("gpu-0", textOf("uuid", "A")) + device("gpu-vfio-0", textOf("uuid", "A")), 1, "gpu-0 gpu-0"},
        {"slices from counters", nvidia,
         device("p", "", drawing({"memory-slice-4", "memory-slice-5"})) +
             device("gpu-0", textOf("uuid", "A"), drawing({"low", "high"})),
         1, "gpu-0[4+2] gpu-0"},
        {"slices from capacities", nvidia,
         device("gpu-3-mig-x", ofA, "capacity: " + ones({"memorySlice2", "memorySlice3"})), 1, "gpu-3[2+2]"},
        {"slices from the name", nvidia, device("gpu-1-mig-3g40gb-9-4", profile("3g.40gb")), 1, "gpu-1[4+4]"},
        {"sizes from profiles", nvidia, device("a", profile("3g.40gb")) + device("b", profile("2g.20gb")), 1,
         "a[0+4] a[4+2]"},
        {"shares of other counters", nvidia,
         device("gpu-0", "", drawing({"low", "high"})) + device("l", "", drawing({"low"})) +
             device("h", "", drawing({"high"})),
         1, "gpu-0 gpu-0[0+4] gpu-0[4+4]"},
        {"two cards on one budget", nvidia,
         device("a", textOf("uuid", "A"), drawing({"low"})) + device("b", textOf("uuid", "B"), drawing({"low"})), 2,
         "a b"},
        {"AMD's partitions", "gpu.amd.com", device("gpu-1-128", amdPart) + device("gpu-2-129", amdPart), 1,
         "gpu-1-128[0+4] gpu-1-128[4+4]"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const std::string contents = fmt::format("sharedCounters: [{{name: set, counters: {}}}], devices: [{}]",
                                                     ones({"low", "high"}), c.devices);
            const ServerLayout layout = Server(objectsOf(sliceYaml(c.driver, contents))).describe();
            CHECK(layout.gpuCount == c.gpus);
            CHECK(unitsOf(layout) == c.want);
        }
}

TEST_CASE("A device plugin's resources are traced to physical GPUs", "[topology]") {
    struct Case {
        std::string name, labels, status;
        int gpus;
        std::string want;
    };
    const auto nvidia = [](const char* key, const char* value) {
        return fmt::format("nvidia.com/{}: '{}', ", key, value);
    };
    const std::vector<Case> cases{
        {"whole", "", "allocatable: {nvidia.com/gpu: 2}", 2, "gpu-0 gpu-1"},
        {"an unhealthy one is still there", "", "capacity: {amd.com/gpu: 2}, allocatable: {amd.com/gpu: 1}", 2,
         "gpu-0 gpu-1"},
        {"TPU", "", "allocatable: {google.com/tpu: 1}", 1, "gpu-0"},
        {"measures and NICs are not GPUs", "",
         "allocatable: {aliyun.com/gpu-mem: 80, nvidia.com/gpumem: 9, rdma/ib: 8}", 0, ""},
        {"time slices are spread", nvidia("gpu.replicas", "2"), "allocatable: {nvidia.com/gpu: 4}", 2,
         "gpu-0/2 gpu-1/2 gpu-0/2 gpu-1/2"},
        {"renamed, beside a whole one", nvidia("gpu.replicas", "2"),
         "allocatable: {nvidia.com/gpu: 1, nvidia.com/gpu.shared: 2}", 2, "gpu-0 gpu-1/2 gpu-1/2"},
        {"replicas from the count", nvidia("gpu.count", "1"), "allocatable: {nvidia.com/gpu.shared: 2}", 1,
         "gpu-0/2 gpu-0/2"},
        {"single", nvidia("gpu.product", "A100-SXM4-40GB-MIG-3g.20gb") + nvidia("gpu.count", "4"),
         "allocatable: {nvidia.com/gpu: 4}", 2, "gpu-0[0+4] gpu-0[4+4] gpu-1[0+4] gpu-1[4+4]"},
        {"1g.10gb is two slices of an A100 40", nvidia("gpu.product", "A100-SXM4-40GB-MIG-1g.10gb"),
         "allocatable: {nvidia.com/gpu: 4}", 1, "gpu-0[0+2] gpu-0[2+2] gpu-0[4+2] gpu-0[6+2]"},
        {"mixed, all-balanced", "",
         "allocatable: {nvidia.com/gpu: 0, nvidia.com/mig-1g.10gb: 4, nvidia.com/mig-2g.20gb: 2, "
         "nvidia.com/mig-3g.40gb: 2}",
         2, "gpu-0[2+1] gpu-0[3+1] gpu-1[2+1] gpu-1[3+1] gpu-0[0+2] gpu-1[0+2] gpu-0[4+4] gpu-1[4+4]"},
        {"mixed, with room to spare", nvidia("gpu.count", "3"),
         "allocatable: {nvidia.com/gpu: 1, nvidia.com/mig-3g.40gb: 2}", 3, "gpu-0 gpu-1[4+4] gpu-2[4+4]"},
        {"a time-sliced partition", nvidia("mig-7g.80gb.replicas", "2"),
         "allocatable: {nvidia.com/mig-7g.80gb.shared: 2}", 1, "gpu-0[0+8]/2 gpu-0[0+8]/2"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const ServerLayout layout = Server(objectsOf(nodeYaml("n1", c.labels, c.status))).describe();
            CHECK(layout.gpuCount == c.gpus);
            CHECK(unitsOf(layout) == c.want);
        }
}

TEST_CASE("An absurd number of GPUs is capped", "[topology]") {
    CHECK(Server(objectsOf(nodeYaml("n1", "", "allocatable: {nvidia.com/gpu: 1e15}"))).describe().gpuCount == 1024);
}

TEST_CASE("Parts from several sources keep distinct names, GPUs first", "[topology]") {
    const Server server(objectsOf(nodeYaml("n1", "", "allocatable: {nvidia.com/gpu: 1}") +
                                  sliceYaml("nic.example.com", "devices: [{name: gpu-0}]") +
                                  sliceYaml("gpu.example.com", "devices: [{name: gpu-0}]")));
    const ServerLayout layout = server.describe();
    CHECK(unitsOf(layout) == "gpu-0#2 gpu-0 gpu-1");
    CHECK(layout.parts.back().kind == PartKind::Nic);
}

TEST_CASE("What a node does not say of itself comes from the catalogue", "[topology]") {
    struct Case {
        std::string name, labels;
        int gpus;
        std::string machine, peerLink;
        int lastNumaNode;
    };
    const std::vector<Case> cases{
        {"by instance type", "node.kubernetes.io/instance-type: p4d.24xlarge", 8, "hgx-a100-40", "NVSwitch", 1},
        {"by product", "nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3", 8, "hgx-h100", "NVSwitch", 1},
        {"the same GPU in another server", "nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3", 2, "", "NVSwitch", -1},
        {"no peer link", "nvidia.com/gpu.product: Tesla-T4", 4, "t4-server", "", 1},
        {"unknown", "nvidia.com/gpu.product: NVIDIA-L40", 8, "", "", -1},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const std::string status = fmt::format("allocatable: {{nvidia.com/gpu: {}}}", c.gpus);
            const ServerLayout layout = Server(objectsOf(nodeYaml("n1", c.labels, status))).describe();
            CHECK(layout.machine == c.machine);
            CHECK(layout.peerLink == c.peerLink);
            CHECK(layout.parts.back().numaNode == c.lastNumaNode);
        }
}

TEST_CASE("A GPU is on the NUMA node of the NIC that shares its root", "[topology]") {
    const std::string root = textOf("resource.kubernetes.io/pcieRoot", "pci0000:90");
    const ServerLayout layout =
        Server(
            objectsOf(sliceYaml("gpu.example.com", "devices: [" + device("g", root) + "]") +
                      sliceYaml("dra.net", "devices: [" + device("nic", root + ", dra.net/numaNode: {int: 1}") + "]")))
            .describe();
    CHECK(layout.parts.at(0).pcieRoot == "pci0000:90");
    CHECK(layout.parts.at(0).numaNode == 1);
    CHECK(layout.numaNodes == 2);
}

TEST_CASE("The catalogue's NUMA nodes are not used where they would split a root", "[topology]") {
    const auto numaNodesWith = [](const std::vector<std::string>& roots) {
        std::string devices;
        for (std::size_t i = 0; i < roots.size(); ++i)
            devices += device(fmt::format("gpu-{}", i), textOf("resource.kubernetes.io/pcieRoot", roots[i]));
        const std::string node = nodeYaml("n1", "node.kubernetes.io/instance-type: l4-server");
        return Server(objectsOf(node + sliceYaml("gpu.example.com", "devices: [" + devices + "]")))
            .describe()
            .numaNodes;
    };
    CHECK(numaNodesWith({"a", "a", "b", "b"}) == 2);
    CHECK(numaNodesWith({"a", "b", "b", "c"}) == 0);
}

TEST_CASE("A machine's static layout reads back", "[topology]") {
    const Catalogue catalogue = catalogueWith("extends: gb200-nvl72, nics: {count: 0}, offer: [{gpus: 1, as: "
                                              "StaticMIG, layout: [1g.23gb, 2g.47gb, 3g.93gb]}]");
    const ServerLayout layout = Server(factoryOf("machine: own", catalogue).makeNode(0)).describe(catalogue);
    CHECK(unitsOf(layout) == "gpu-0 gpu-1[0+2] gpu-1[2+1] gpu-1[4+4] gpu-2 gpu-3 channel-0 daemon-0");
    CHECK(layout.parts.at(1).memoryBytes == layout.parts.at(0).memoryBytes);
}

} // namespace stowage::topology
