#include "engine/topology/site.hpp"

#include "engine/api/names.hpp"
#include "engine/core/text.hpp"
#include "engine/topology/hyper_tree.hpp"
#include "engine/topology/node_labels.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace stowage::topology {
namespace {

using Nodes = std::span<const api::Node* const>;
using Carriers = std::unordered_map<Name, int>; ///< How many nodes give each label a value.

/// A provider's labels, narrowest first.
struct Provider {
    std::string_view prefix;
    std::string_view racks; ///< The narrowest that is in use is the rack, and the next is the block.
    std::string_view blocks;
};

constexpr std::array<Provider, 10> kProviders{{
    {"stowage/", "rack", "block"},
    {"cloud.google.com/", "gce-topology-subblock", "gce-topology-block"},
    {"topology.k8s.aws/", "network-node-layer-4 network-node-layer-3", "network-node-layer-2 network-node-layer-1"},
    {"oci.oraclecloud.com/", "rdma.local_block_id", "rdma.network_block_id rdma.hpc_island_id"},
    {"oci.oraclecloud.com/", "host.rack_id", "host.network_block_id"},
    {"", "node.coreweave.cloud/rack backend.coreweave.cloud/leafgroup ib.coreweave.cloud/leafgroup",
     "backend.coreweave.cloud/superpod ib.coreweave.cloud/superpod backend.coreweave.cloud/fabric "
     "ib.coreweave.cloud/fabric"},
    {"crusoe.ai/", "pod.id", "ib.partition.id"},
    {"fabric.topograph.run/", "tier-0", "tier-1 tier-2"},
    {"network.topology.nvidia.com/", "leaf", "spine core"},
    {"", "rack", "block"},
}};

/// The keys of the two tiers below the zone. Either may be empty.
struct Family {
    Name rack;
    Name block;
    int carriers = 0;
};

Family familyOf(const Provider& provider, const Carriers& carriers) {
    Family family;
    const auto take = [&](std::string_view words, bool mayBeRack) {
        for (const std::string_view word : split(words, ' ')) {
            const auto found = carriers.find(Name(fmt::format("{}{}", provider.prefix, word)));
            if (found == carriers.end() || !family.block.empty()) continue;
            (mayBeRack && family.rack.empty() ? family.rack : family.block) = found->first;
            family.carriers = std::max(family.carriers, found->second);
        }
    };
    take(provider.racks, true);
    take(provider.blocks, false);
    return family;
}

/// The last two levels that lie between the zone and the node.
Family familyOf(std::span<const Name> levels, const Carriers& carriers) {
    Family family;
    for (const Name level : levels) {
        const bool namesOneNode = level.view().ends_with("host") || level.view().ends_with("hostname");
        if (level != api::names::kRegion && level != api::names::kZone && !namesOneNode && carriers.contains(level))
            family = {level, family.rack, carriers.at(level)};
    }
    return family;
}

void sortByCarriers(std::vector<Family>& families) {
    std::erase_if(families, [](const Family& family) { return family.carriers == 0; });
    std::ranges::stable_sort(families, std::greater(), &Family::carriers);
}

/// Those in use: the user's, the owner's, then the providers'. Of each sort, the one that most nodes carry is first.
std::vector<Family> findFamilies(Nodes nodes, const SiteHints& hints) {
    Carriers carriers;
    for (const api::Node* node : nodes)
        for (const auto& [key, value] : node->labels)
            if (!value.empty()) ++carriers[key];

    std::set<std::string_view> genericPrefixes;
    for (const auto& entry : carriers)
        if (const std::string_view key = entry.first.view(); key.ends_with("/rack") || key.ends_with("/block"))
            genericPrefixes.insert(key.substr(0, key.rfind('/') + 1));
    std::vector<Family> families;
    for (const Provider& provider : kProviders) families.push_back(familyOf(provider, carriers));
    for (const std::string_view prefix : genericPrefixes)
        families.push_back(familyOf({prefix, "rack", "block"}, carriers));
    sortByCarriers(families);

    std::vector<Family> owners;
    for (const std::span<const Name> levels : hints.topologies) owners.push_back(familyOf(levels, carriers));
    sortByCarriers(owners);
    families.insert(families.begin(), owners.begin(), owners.end());

    // A tier that is picked is read from that label alone, and the other as before.
    const api::SiteLabels& picked = hints.picked;
    if (picked.rack.empty() && picked.block.empty()) return families;
    families.emplace_back();
    for (Family& family : families) {
        const auto choose = [&](Name own, Name usual) {
            return !own.empty() || usual == picked.rack || usual == picked.block ? own : usual;
        };
        family = {choose(picked.rack, family.rack), choose(picked.block, family.block)};
    }
    // The nodes of a NodePool have their racks, whatever was picked.
    families.push_back({api::names::kRack, api::names::kBlock});
    return families;
}

class SiteBuilder {
public:
    SiteBuilder(Nodes nodes, const api::SiteLabels& picked) : m_nodes(nodes), m_picked(picked) {
        m_site.domains.emplace_back();
    }

    Site build(const std::vector<Family>& families, const HyperTree* hyperNodes) {
        for (const api::Node* node : m_nodes) {
            const int branch = hyperNodes ? hyperNodes->branchOfServer[m_site.domainOfServer.size()] : HyperTree::kTop;
            m_site.domainOfServer.push_back(branch == HyperTree::kTop ? place(*node, families)
                                                                      : place(*node, *hyperNodes, branch));
            m_site.nvLinkDomainOfServer.push_back(nvLinkLabelOf(*node, m_picked).second);
        }
        addNvLinkRacks();
        for (int server = 0; server < std::ssize(m_nodes); ++server)
            m_site.domains[m_site.domainOfServer[server]].servers.push_back(server);
        for (Domain& domain : m_site.domains) finish(domain);
        return std::move(m_site);
    }

private:
    int descend(int parent, Tier tier, Name key, const api::Node& node) {
        return descend(parent, tier, key, node.labels.valueOf(key));
    }

    int descend(int parent, Tier tier, Name key, Name value) {
        if (value.empty()) return parent;
        const auto [entry, isNew] = m_domainOfPath.try_emplace({parent, key, value}, std::ssize(m_site.domains));
        if (isNew) {
            m_site.domains.push_back({tier, key, value, parent});
            m_site.domains[parent].children.push_back(entry->second);
        }
        return entry->second;
    }

    int place(const api::Node& node, const std::vector<Family>& families) {
        const int zone = descend(0, Tier::Zone, api::names::kZone, node);
        for (const Family& family : families) {
            const int domain = descend(descend(zone, Tier::Block, family.block, node), Tier::Rack, family.rack, node);
            if (domain != zone) return domain;
        }
        return zone;
    }

    int place(const api::Node& node, const HyperTree& tree, int branch) {
        int domain = descend(0, Tier::Zone, api::names::kZone, node);
        for (const auto& [tier, level] : {std::pair(Tier::Block, tree[branch].parent), {Tier::Rack, branch}}) {
            // A discovered one is named after its label. A declared one may have no label to go by.
            const HyperTree::Branch& own = tree[level];
            if (level == HyperTree::kTop) continue;
            const bool isLabelled = node.labels.valueOf(own.tierName) == own.shownAs;
            domain =
                descend(domain, tier, isLabelled ? own.tierName : Name(fmt::format("HyperNode of tier {}", own.tier)),
                        own.shownAs);
            m_site.domains[domain].isLabelled = isLabelled;
        }
        return domain;
    }

    /// An NVLink domain stands in for a rack where there is none, if it lies within one parent.
    void addNvLinkRacks() {
        constexpr int kSeveral = -1;
        std::unordered_map<Name, int> parentOf;
        for (std::size_t server = 0; server < m_nodes.size(); ++server) {
            const int parent = m_site.domainOfServer[server];
            int& known = parentOf.try_emplace(m_site.nvLinkDomainOfServer[server], parent).first->second;
            if (known != parent) known = kSeveral;
        }
        for (std::size_t server = 0; server < m_nodes.size(); ++server) {
            const Name nvLink = m_site.nvLinkDomainOfServer[server];
            int& domain = m_site.domainOfServer[server];
            if (!nvLink.empty() && parentOf[nvLink] != kSeveral && m_site.domains[domain].tier != Tier::Rack)
                domain = descend(domain, Tier::Rack, nvLinkLabelOf(*m_nodes[server], m_picked).first, *m_nodes[server]);
        }
    }

    void finish(Domain& domain) {
        std::ranges::stable_sort(domain.children, naturalLess,
                                 [&](int child) { return m_site.domains[child].name.view(); });
        std::ranges::stable_sort(domain.servers, naturalLess,
                                 [&](int server) { return m_nodes[server]->key.name.view(); });
        const std::vector<Name>& nvLink = m_site.nvLinkDomainOfServer;
        domain.isNvLinkDomain = domain.tier == Tier::Rack && std::ranges::all_of(domain.servers, [&](int server) {
                                    return !nvLink[server].empty() && nvLink[server] == nvLink[domain.servers.front()];
                                });
    }

    Nodes m_nodes;
    const api::SiteLabels& m_picked;
    Site m_site;
    std::map<std::tuple<int, Name, Name>, int> m_domainOfPath;
};

} // namespace

Site readSite(Nodes nodes, const SiteHints& hints) {
    const bool picksTiers = !hints.picked.rack.empty() || !hints.picked.block.empty();
    return SiteBuilder(nodes, hints.picked).build(findFamilies(nodes, hints), picksTiers ? nullptr : hints.hyperNodes);
}

} // namespace stowage::topology
