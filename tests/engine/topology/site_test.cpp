#include "engine/core/text.hpp"
#include "engine/topology/node_labels.hpp"
#include "engine/topology/site.hpp"
#include "tests/support/catch.hpp"

#include <fmt/ranges.h>

namespace stowage::topology {
namespace {

/// `Z:name(...)` for a zone, and so on; a `*` marks an NVLink domain, and a number is a server.
std::string draw(const Site& site, int index = 0) {
    const Domain& domain = site.domains[index];
    std::vector<std::string> inside;
    for (const int child : domain.children) inside.push_back(draw(site, child));
    for (const int server : domain.servers) inside.push_back(std::to_string(server));
    if (index == 0) return fmt::to_string(fmt::join(inside, " "));
    return fmt::format("{}:{}{}({})", "CZBR"[static_cast<int>(domain.tier)], domain.name,
                       domain.isNvLinkDomain ? "*" : "", fmt::join(inside, " "));
}

/// Each node is `key=value` words; `prefix` goes before the keys that have none.
std::string drawSite(std::string_view prefix, const std::vector<std::string>& labels,
                     const std::vector<Name>& levels = {}) {
    std::vector<api::Node> nodes(labels.size());
    std::vector<const api::Node*> pointers;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        for (const std::string_view word : split(labels[i], ' ')) {
            const std::string_view key = word.substr(0, word.find('='));
            nodes[i].labels.set(Name(fmt::format("{}{}", key.find('/') == std::string_view::npos ? prefix : "", key)),
                                Name(word.substr(key.size() + 1)));
        }
        pointers.push_back(&nodes[i]);
    }
    return draw(readSite(pointers, {api::SiteLabels(), nullptr, {levels}}));
}

} // namespace

TEST_CASE("The tiers of a site are read from each provider's labels", "[topology]") {
    struct Case {
        std::string name, prefix;
        std::vector<std::string> nodes;
        std::string want;
    };
    const std::string zone = "topology.kubernetes.io/zone=", clique = "nvidia.com/gpu.clique=";
    const std::vector<Case> cases{
        {"no labels", "", {"", ""}, "0 1"},
        {"Stowage", "stowage/", {zone + "a block=b rack=r"}, "Z:a(B:b(R:r(0)))"},
        {"GKE", "cloud.google.com/gce-topology-", {"block=b subblock=s host=h"}, "B:b(R:s(0))"},
        {"GKE on GB200",
         "cloud.google.com/gce-topology-",
         {"subblock=s node.kubernetes.io/instance-type=a4x-highgpu-4g"},
         "R:s*(0)"},
        {"EKS", "topology.k8s.aws/network-node-layer-", {"1=x 2=y 3=z"}, "B:y(R:z(0))"},
        {"EKS with four layers", "topology.k8s.aws/network-node-layer-", {"1=w 2=x 3=y 4=z"}, "B:y(R:z(0))"},
        {"OCI", "oci.oraclecloud.com/rdma.", {"hpc_island_id=i network_block_id=n local_block_id=l"}, "B:n(R:l(0))"},
        {"OCI hosts", "oci.oraclecloud.com/host.", {"network_block_id=n rack_id=r"}, "B:n(R:r(0))"},
        {"CoreWeave, with an empty value",
         "backend.coreweave.cloud/",
         {"superpod=s leafgroup=l node.coreweave.cloud/rack=7", "superpod=s leafgroup=l node.coreweave.cloud/rack="},
         "B:l(R:7(0) 1)"},
        {"Crusoe", "crusoe.ai/", {"ib.partition.id=i pod.id=p"}, "B:i(R:p(0))"},
        {"Topograph",
         "fabric.topograph.run/",
         {"tier-2=c tier-1=s tier-0=l accelerator.topograph.run/domain=d"},
         "B:s(R:l*(0))"},
        {"older Topograph", "network.topology.nvidia.com/", {"core=c spine=s leaf=l"}, "B:s(R:l(0))"},
        {"anyone's, in natural order", "example.com/", {"rack=r10", "rack=r2"}, "R:r2(1) R:r10(0)"},
        {"bare keys, and a name that repeats",
         "",
         {"block=a rack=1", "block=b rack=1", "block=b"},
         "B:a(R:1(0)) B:b(R:1(1) 2)"},
        {"the family that most nodes carry", "example.com/", {"rack=a stowage/rack=x", "rack=a"}, "R:a(0 1)"},
        {"a pool beside an imported cluster",
         "example.com/",
         {"rack=a", "rack=a", "stowage/rack=x"},
         "R:a(0 1) R:x(2)"},
        {"cliques stand in for racks", "", {clique + "u.0", clique + "u.0", clique + "v.0"}, "R:u.0*(0 1) R:v.0*(2)"},
        {"but not where they do not nest", "", {"block=a " + clique + "u", "block=b " + clique + "u"}, "B:a(0) B:b(1)"},
        {"a rack of two cliques", "", {"rack=r " + clique + "u.0", "rack=r " + clique + "u.1"}, "R:r(0 1)"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(drawSite(c.prefix, c.nodes) == c.want);
        }
}

TEST_CASE("The owner's own levels are preferred", "[topology]") {
    CHECK(drawSite("", {"rack=r hall=h row=w"}, {Name("hall"), Name("row"), Name("kubernetes.io/hostname")}) ==
          "B:h(R:w(0))");
}

} // namespace stowage::topology
