#include "engine/topology/node_labels.hpp"
#include "engine/topology/span.hpp"
#include "tests/engine/topology/fixtures.hpp"

namespace stowage::topology {
using namespace fixtures;
namespace {

using Pods = std::vector<std::pair<int, std::vector<int>>>; ///< Each one's server and parts: GPUs, then NICs.

Span spanOf(std::string_view poolSpec, const Pods& pods) {
    const NodeFactory factory = factoryOf(poolSpec);
    std::vector<Server> servers;
    std::vector<const api::Node*> nodes;
    for (int i = 0; i < 20; ++i) nodes.push_back(servers.emplace_back(factory.makeNode(i)).node);
    const ServerLayout layout = servers.front().describe();
    std::vector<Footprint> footprints;
    for (const auto& [server, parts] : pods) footprints.push_back({server, &layout, parts});
    return measureSpan(readSite(nodes, {api::SiteLabels()}), footprints, Catalogue::builtin());
}

} // namespace

TEST_CASE("A span says how far apart GPUs are, and what the slowest link between them is", "[topology]") {
    struct Case {
        std::string name, pool;
        Pods pods;
        std::string summary, link;
        double speed;
    };
    const std::string h100 = "machine: hgx-h100, nodesPerRack: 4", trays = "machine: gb200-nvl72";
    const std::string unknown = "template: {node: {status: {allocatable: {nvidia.com/gpu: 8}}}}";
    const std::vector<Case> cases{
        {"nothing", h100, {}, "", "", 0},
        {"one GPU", h100, {{0, {0}}}, "one server", "", 0},
        {"two pods on one GPU", h100, {{0, {0}}, {0, {0}}}, "one server", "", 0},
        {"two pods in a server", h100, {{0, {0}}, {0, {7}}}, "one NVLink domain", "NVSwitch", 450},
        {"a launcher far away", h100, {{0, {0, 1}}, {9, {}}}, "one NVLink domain", "NVSwitch", 450},
        {"a rack", h100, {{0, {0, 1}}, {3, {0, 1}}}, "one rack", "400 Gb/s NIC", 50},
        {"racks", h100, {{0, {0}}, {4, {0}}, {8, {0}}}, "3 racks", "400 Gb/s NIC", 50},
        {"zones", h100 + ", zones: [a, b]", {{0, {0}}, {4, {0}}}, "2 zones", "400 Gb/s NIC", 50},
        {"trays of one NVL72", trays, {{0, {0, 1}}, {17, {0}}}, "one NVLink domain", "NVSwitch", 900},
        {"trays of two", trays, {{0, {0}}, {17, {0}}, {18, {0}}}, "2 racks", "400 Gb/s NIC", 50},
        {"cards on PCIe", "machine: l4-server", {{0, {0, 3}}}, "one server", "PCIe 4", 31},
        {"servers with no fabric", "machine: l4-server", {{0, {0}}, {1, {0}}}, "2 servers", "40 Gb/s Ethernet", 5},
        {"half a mesh", "machine: mi300x-server", {{0, {0, 1, 2, 3}}}, "one server", "xGMI", 64 * 3},
        {"unknown hardware", unknown, {{0, {0, 1}}}, "one server", "", 0},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const Span span = spanOf(c.pool, c.pods);
            CHECK(span.summary == c.summary);
            CHECK(span.narrowestLink == c.link);
            CHECK_THAT(span.narrowestSpeed, Catch::Matchers::WithinAbs(c.speed, 1e-9));
        }
}

TEST_CASE("NICs are as aligned as those of the worst pod", "[topology]") {
    using enum Span::NicAlignment;
    struct Case {
        std::string name, pool;
        Pods pods;
        Span::NicAlignment want;
    };
    const std::string h100 = "machine: hgx-h100";
    const std::string unplaced = "template: {node: {}, resourceSlices: [{driver: gpu.io, devices: [{name: g}]}, "
                                 "{driver: dra.net, devices: [{name: nic}]}]}";
    const std::vector<Case> cases{
        {"none held", h100, {{0, {0}}}, NoNics},
        {"on one root", h100, {{0, {0, 8}}}, SamePcieRoot},
        {"one NIC for several GPUs", h100, {{0, {0, 7, 8}}}, SamePcieRoot},
        {"on one socket", h100, {{0, {0, 9}}}, SameNumaNode},
        {"one pod across sockets", h100, {{0, {0, 8}}, {1, {0, 15}}}, Misaligned},
        {"a tray can do no better than NUMA", "machine: gb200-nvl72", {{0, {0, 4}}}, SameNumaNode},
        {"no attributes", unplaced, {{0, {0, 1}}}, Unknown},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(spanOf(c.pool, c.pods).nics == c.want);
        }
}

} // namespace stowage::topology
