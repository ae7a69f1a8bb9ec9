#include "engine/core/text.hpp"
#include "tests/engine/topology/fixtures.hpp"

namespace stowage::topology {
using namespace fixtures;
namespace {

cel::AttributeValue attributeOf(const api::Device& device, std::string_view name) {
    const cel::Attribute* attribute = device.attribute(api::qualify(name, device.facts.driver));
    REQUIRE(attribute);
    return attribute->values.at(0);
}

std::vector<const api::Device*> devicesOfClass(const NodeFactory& factory, const Server& server,
                                               std::string_view name) {
    std::vector<const api::Device*> devices;
    for (const api::ObjectPtr& object : factory.deviceClasses())
        for (const api::Device* device : server.devices)
            if (object->key.name == name &&
                api::as<api::DeviceClass>(object)->selectors.at(0)->matches(device->facts).value())
                devices.push_back(device);
    return devices;
}

std::string extendedResourcesOf(const api::Node& node) {
    std::vector<std::string> words;
    for (const auto& [name, amount] : node.allocatable)
        if (api::isExtendedResource(name)) words.push_back(fmt::format("{}={}", name, amount.units()));
    return fmt::to_string(fmt::join(words, " "));
}

} // namespace

TEST_CASE("A pool's nodes are dealt into zones, blocks and racks", "[topology]") {
    struct Case {
        std::string name, spec;
        int ordinal;
        std::string zone, block, rack, clique;
    };
    const std::string cpu = "machine: cpu-server, ", tray = "machine: gb200-nvl72, ";
    const std::string twoZones = cpu + "zones: [a, b], nodesPerRack: 2, racksPerBlock: 2";
    const std::vector<Case> cases{
        {"nothing asked for", cpu + "replicas: 9", 5, "", "", "", ""},
        {"single nodes go round the zones", cpu + "zones: [a, b, c]", 4, "b", "", "", ""},
        {"a rack of one", cpu + "nodesPerRack: 1", 3, "", "", "p-rack-3", ""},
        {"blocks of racks", cpu + "nodesPerRack: 4, racksPerBlock: 2", 8, "", "p-block-1", "p-rack-2", ""},
        {"a rack stays in its zone", twoZones, 1, "a", "p-block-0", "p-rack-0", ""},
        {"the next rack goes to the next zone", twoZones, 2, "b", "p-block-1", "p-rack-1", ""},
        {"a block fills within its zone", twoZones, 4, "a", "p-block-0", "p-rack-2", ""},
        {"a full block starts another", twoZones, 8, "a", "p-block-2", "p-rack-4", ""},
        {"the last tray of a domain", tray + "zones: [a, b]", 17, "a", "", "", "p-0.0"},
        {"the first tray of the next", tray + "zones: [a, b]", 18, "b", "", "", "p-1.0"},
        {"NVLink stops at the rack", tray + "nodesPerRack: 9", 9, "", "", "p-rack-1", "p-1.0"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const Server server(factoryOf(c.spec).makeNode(c.ordinal));
            CHECK(server.node->key.name == fmt::format("p-{}", c.ordinal));
            CHECK(server.node->key.name == server.label("kubernetes.io/hostname"));
            CHECK(server.label("stowage/pool") == "p");
            CHECK(server.label("topology.kubernetes.io/zone") == c.zone);
            CHECK(server.label("stowage/block") == c.block);
            CHECK(server.label("stowage/rack") == c.rack);
            CHECK(server.label("nvidia.com/gpu.clique") == c.clique);
        }
}

TEST_CASE("A template's slices form one pool for each driver", "[topology]") {
    const NodeFactory factory = factoryOf(R"(labels: {b: pool}, taints: [{key: p, effect: NoSchedule}], template: {
        node: {metadata: {labels: {a: own, b: own}}, spec: {taints: [{key: t, effect: NoSchedule}]}},
        resourceSlices: [{driver: x.io, devices: [{name: a}]}, {driver: y.io}, {driver: x.io, devices: [{name: b}]}]})");
    const Server server(factory.makeNode(7));
    CHECK(server.label("a") == "own");
    CHECK(server.label("b") == "pool");
    CHECK(server.node->taints.size() == 2);
    std::vector<std::string> slices;
    for (const api::ResourceSlice* s : server.slices)
        slices.push_back(fmt::format("{} {} {} {}", s->key.name, s->reach.nodeName, s->pool, s->sliceCount));
    CHECK(slices == std::vector<std::string>{"p-7-x.io-0 p-7 p-7 2", "p-7-y.io-0 p-7 p-7 1", "p-7-x.io-1 p-7 p-7 2"});
    CHECK(Server(factory.makeNode(8)).devices == server.devices);
}

TEST_CASE("Each class selects its machine's devices", "[topology]") {
    struct Case {
        std::string machine, deviceClass;
        std::size_t want;
    };
    const std::vector<Case> cases{
        {"hgx-h100", "gpu.nvidia.com", 8},
        {"hgx-h100", "mig.nvidia.com", 0},
        {"hgx-h100", "dra.net", 8},
        {"hgx-h100-mig", "gpu.nvidia.com", 8},
        {"hgx-h100-mig", "mig.nvidia.com", 200},
        {"hgx-h100-numa", "dra.cpu", 2},
        {"hgx-a100-40", "dra.net", 4},
        {"mi300x-server", "gpu.amd.com", 8},
        {"tpu-v5e-host", "tpu.google.com", 4},
        {"gb200-nvl72", "compute-domain-default-channel.nvidia.com", 1},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.machine << " " << c.deviceClass) {
            const NodeFactory factory = factoryOf("machine: " + c.machine);
            CHECK(devicesOfClass(factory, Server(factory.makeNode(0)), c.deviceClass).size() == c.want);
        }
}

TEST_CASE("A plain H100 server pairs each GPU with a NIC, and needs no alpha feature", "[topology]") {
    const NodeFactory factory = factoryOf("machine: hgx-h100");
    const Server server(factory.makeNode(0));
    std::map<Name, std::string> driversOfRoot;
    for (const api::Device* device : server.devices) {
        driversOfRoot[std::get<Name>(attributeOf(*device, "resource.kubernetes.io/pcieRoot"))] +=
            device->facts.driver.str() + " ";
        CHECK(device->consumes.empty());
        CHECK(!device->shareable());
    }
    CHECK(driversOfRoot.size() == 8);
    for (const auto& entry : driversOfRoot) CHECK(entry.second == "gpu.nvidia.com dra.net ");
    CHECK(extendedResourcesOf(*server.node).empty());
    CHECK(api::as<api::DeviceClass>(factory.deviceClasses().at(0))->extendedResource == "nvidia.com/gpu");
}

TEST_CASE("GPUs, NICs and CPUs have one NUMA attribute in common", "[topology]") {
    std::map<std::int64_t, int> devicesOfNumaNode;
    const Server server(factoryOf("machine: hgx-h100-numa").makeNode(0));
    for (const api::Device* device : server.devices)
        ++devicesOfNumaNode[std::get<std::int64_t>(attributeOf(*device, "resource.kubernetes.io/numaNode"))];
    CHECK(devicesOfNumaNode == std::map<std::int64_t, int>{{0, 4 + 4 + 1}, {1, 4 + 4 + 1}});
    CHECK(server.devices.back()->shareable());
    CHECK(server.devices.back()->capacities.at(0).name == "dra.cpu/cpu");
}

TEST_CASE("A shared GPU gives its memory in steps of 1Mi", "[topology]") {
    const Server server(factoryOf("machine: hgx-h100-shared").makeNode(0));
    CHECK(server.devices.at(0)->shareable());
    const api::DeviceCapacity& memory = server.devices.at(0)->capacities.at(0);
    CHECK(memory.value.toString() == "81559Mi");
    CHECK(memory.defaultRequest == memory.value);
    CHECK(memory.validRange.value().step.value().toString() == "1Mi");
}

TEST_CASE("Dynamic MIG lists the placements that NVIDIA allows", "[topology]") {
    struct Shape {
        int id, size;
        std::vector<int> starts;
    };
    const std::vector<int> any{0, 1, 2, 3, 4, 5, 6};
    const std::vector<Shape> shapes{{19, 1, any},       {20, 1, any},   {15, 2, {0, 2, 4, 6}},
                                    {14, 2, {0, 2, 4}}, {9, 4, {0, 4}}, {5, 4, {0}},
                                    {0, 8, {0}}};
    struct Case {
        std::string machine;
        bool whole;
        std::vector<std::string> profiles;
    };
    const std::vector<Case> cases{
        {"hgx-a100-40", false, {"1g5gb", "1g5gb-me", "1g10gb", "2g10gb", "3g20gb", "4g20gb", "7g40gb"}},
        {"hgx-a100-80", false, {"1g10gb", "1g10gb-me", "1g20gb", "2g20gb", "3g40gb", "4g40gb", "7g80gb"}},
        {"hgx-h100", true, {"1g10gb", "1g10gb-me", "1g20gb", "2g20gb", "3g40gb", "4g40gb", "7g80gb"}},
        {"hgx-h200", true, {"1g18gb", "1g18gb-me", "1g35gb", "2g35gb", "3g71gb", "4g71gb", "7g141gb"}},
        {"hgx-b200", true, {"1g23gb", "1g23gb-me", "1g45gb", "2g45gb", "3g90gb", "4g90gb", "7g180gb"}},
        {"gb200-nvl72", true, {"1g23gb", "1g23gb-me", "1g47gb", "2g47gb", "3g93gb", "4g93gb", "7g186gb"}},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.machine) {
            std::map<std::string, unsigned> want, got;
            if (c.whole) want["gpu-1"] = 0xff;
            for (std::size_t i = 0; i < shapes.size(); ++i)
                for (const int start : shapes[i].starts)
                    want[fmt::format("gpu-1-mig-{}-{}-{}", c.profiles[i], shapes[i].id, start)] =
                        ((1U << shapes[i].size) - 1) << start;

            const Catalogue catalogue =
                catalogueWith(fmt::format("extends: {}, offer: [{{gpus: 1, as: DynamicMIG}}]", c.machine));
            const Server server(factoryOf("machine: own", catalogue).makeNode(0));
            for (const api::Device* device : server.devices)
                for (int slice = 0; slice < 8 && !device->consumes.empty(); ++slice)
                    if (device->consumes[0].counters.find(Name(fmt::format("memory-slice-{}", slice))))
                        got[device->name.str()] |= 1U << slice;
            CHECK(got == want);
        }
}

TEST_CASE("The counters of a GPU allow as many of each profile as NVIDIA does", "[topology]") {
    const std::map<std::string, int> want{{"19", 7}, {"20", 1}, {"15", 4}, {"14", 3}, {"9", 2}, {"5", 1}, {"0", 1}};
    for (const char* machine : {"hgx-a100-40", "hgx-a100-80", "hgx-h100", "hgx-h200", "hgx-b200", "gb200-nvl72"})
        DYNAMIC_SECTION(machine) {
            const Catalogue catalogue = catalogueWith(fmt::format("extends: {}, offer: [{{as: DynamicMIG}}]", machine));
            const Server server(factoryOf("machine: own", catalogue).makeNode(0));
            for (const api::ResourceSlice* slice : server.slices) {
                CHECK(slice->devices.size() <= 64);
                CHECK(slice->devices.empty() != slice->sharedCounters.empty());
            }
            std::map<std::string, int> got;
            std::map<std::string, api::ResourceList> left;
            for (const api::Device* device : server.devices) {
                if (!device->name.view().starts_with("gpu-0-mig")) continue;
                const std::string id(split(device->name.view(), '-').rbegin()[1]);
                api::ResourceList& counters =
                    left.try_emplace(id, server.slices[0]->sharedCounters.at(0).counters).first->second;
                counters.subtract(device->consumes.at(0).counters);
                got[id] += std::ranges::all_of(counters, [](const auto& entry) { return entry.second.sign() >= 0; });
            }
            CHECK(got == want);
        }
}

TEST_CASE("A device plugin advertises a machine's offers as resources and labels", "[topology]") {
    struct Case {
        std::string name, machine, resources, label, value;
    };
    const std::string a100 = "extends: hgx-a100-40, nics: {count: 0}, ", t4 = "extends: t4-server, ";
    const std::vector<Case> cases{
        {"whole", "extends: hgx-h100", "nvidia.com/gpu=8 rdma/ib=8", "gpu.product", "NVIDIA-H100-80GB-HBM3"},
        {"AMD", "extends: mi300x-server", "amd.com/gpu=8 rdma/ib=8", "gpu.product", ""},
        {"single",
         a100 + "offer: [{as: StaticMIG, layout: [2g.10gb, 2g.10gb, 2g.10gb]}], devicePlugin: {migStrategy: single}",
         "nvidia.com/gpu=24", "gpu.product", "NVIDIA-A100-SXM4-40GB-MIG-2g.10gb"},
        {"mixed", a100 + "offer: [{gpus: 6-7, as: StaticMIG, layout: [3g.20gb, 1g.5gb+me]}]",
         "nvidia.com/gpu=6 nvidia.com/mig-1g.5gb.me=2 nvidia.com/mig-3g.20gb=2", "mig-3g.20gb.slices.gi", "3"},
        {"time-slicing", t4 + "offer: [{as: Shared}], devicePlugin: {timeSlices: 3}", "nvidia.com/gpu=12",
         "gpu.product", "Tesla-T4-SHARED"},
        {"renamed", t4 + "offer: [{as: Shared}], devicePlugin: {timeSlices: 3, renameShared: true}",
         "nvidia.com/gpu.shared=12", "gpu.product", "Tesla-T4"},
        {"some shared", t4 + "offer: [{gpus: 0, as: Shared}], devicePlugin: {timeSlices: 2}",
         "nvidia.com/gpu=3 nvidia.com/gpu.shared=2", "gpu.replicas", "2"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const Catalogue catalogue = catalogueWith(c.machine);
            const Server server(factoryOf("machine: own, deviceMode: DevicePlugin", catalogue).makeNode(0));
            CHECK(extendedResourcesOf(*server.node) == c.resources);
            CHECK(server.label("nvidia.com/" + c.label) == c.value);
            CHECK(server.slices.empty());
            CHECK(server.describe(catalogue).gpuCount == catalogue.find(Name("own"))->gpus.count);
        }
}

TEST_CASE("A pool that cannot be made says why", "[topology]") {
    CHECK(tryFactory("machine: hgx-h10").error() ==
          "spec.machine: there is no Machine \"hgx-h10\"; did you mean hgx-h100?");
    const std::map<std::string, std::string> cases{
        {"offer: [{as: DynamicMIG}]", "needs a layout"},
        {"offer: [{as: Shared}]", "needs devicePlugin.timeSlices"},
        {"offer: [{gpus: 0, as: StaticMIG, layout: [7g.80gb]}], devicePlugin: {migStrategy: single}", "one profile"},
    };
    for (const auto& c : cases) DYNAMIC_SECTION(c.second) {
            const auto factory =
                tryFactory("machine: own, deviceMode: DevicePlugin", catalogueWith("extends: hgx-h100, " + c.first));
            REQUIRE(!factory);
            CHECK_THAT(factory.error(), test::mentions(c.second));
        }
}

} // namespace stowage::topology
