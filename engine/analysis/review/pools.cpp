#include "engine/analysis/review/parts.hpp"
#include "engine/api/names.hpp"
#include "engine/cluster/site_reading.hpp"
#include "engine/simulation/frame_builder.hpp"

#include "engine/cluster/gpu_count.hpp"
#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace stowage::analysis::review {
namespace {

using Role = LabelUse::Role;

struct Members {
    PoolFacts facts;
    std::set<int> racks, blocks;
    std::set<Name> nvLinkDomains, zones;
};

/// Which labels the nodes were read by, for one role.
struct Tally {
    std::map<Name, int> nodesOfKey;
    std::set<std::pair<int, Name>> values; ///< Each within its parent.

    void add(const api::Labels::Entry& label, int parent = 0) {
        if (label.second.empty()) return;
        ++nodesOfKey[label.first];
        values.emplace(parent, label.second);
    }
    LabelUse use(Name picked) const {
        const auto most = std::ranges::max_element(nodesOfKey, {}, [](const auto& entry) { return entry.second; });
        return {!picked.empty() || most == nodesOfKey.end() ? picked : most->first, !picked.empty(),
                static_cast<int>(values.size())};
    }
};

std::vector<std::pair<Name, int>> keysOf(const std::vector<const cluster::Node*>& servers) {
    std::unordered_map<Name, std::unordered_set<Name>> values;
    for (const cluster::Node* node : servers)
        for (const auto& [key, value] : node->labels())
            if (!value.empty()) values[key].insert(value);
    std::vector<std::pair<Name, int>> keys;
    for (const auto& [key, own] : values) keys.emplace_back(key, static_cast<int>(own.size()));
    std::ranges::sort(keys);
    return keys;
}

} // namespace

void addPools(Review& review, const cluster::Cluster& cluster) {
    const api::SiteLabels& picked = pickedLabels(cluster);
    const std::vector<const cluster::Node*> servers = simulation::serversOf(cluster);
    const topology::Site site = simulation::siteOf(cluster, servers);
    std::map<std::pair<Name, Name>, Members> pools;
    std::array<Tally, kRoleFields.size()> tallies;
    const auto tally = [&tallies](Role role) -> Tally& { return tallies[static_cast<std::size_t>(role)]; };

    for (std::size_t i = 0; i < servers.size(); ++i) {
        const api::Node& node = *servers[i]->object;
        const topology::ServerLayout& layout = *cluster[servers[i]->host].layout;
        const api::Labels::Entry pool = topology::poolLabelOf(node, picked),
                                 link = topology::nvLinkLabelOf(node, picked);
        tally(Role::Pool).add(pool);
        tally(Role::NvLinkDomain).add(link);
        tally(Role::MachineType).add(topology::machineTypeLabelOf(node, picked));

        Members& members = pools[{pool.second, topology::machineTypeOf(node, picked)}];
        PoolFacts& facts = members.facts;
        ++facts.nodes;
        facts.isNodePool = pool.first == api::names::kPool && cluster.objects().find<api::NodePool>(pool.second);
        facts.gpus += layout.gpuCount;
        facts.gpusInUse += countGpus(cluster, servers[i]->host).held;
        if (facts.machine.empty()) facts.machine = layout.machine;
        if (facts.product.empty() && layout.gpuCount > 0) facts.product = layout.parts.front().product;
        if (!link.second.empty()) members.nvLinkDomains.insert(link.second);
        for (int at = site.domainOfServer[i]; at > 0; at = site.domains[at].parent) {
            const topology::Domain& domain = site.domains[at];
            const bool isRack = domain.tier == topology::Tier::Rack;
            if (domain.tier == topology::Tier::Zone) {
                members.zones.insert(domain.name);
                continue;
            }
            (isRack ? members.racks : members.blocks).insert(at);
            tally(isRack ? Role::Rack : Role::Block).add({domain.labelKey, domain.name}, domain.parent);
        }
    }

    for (auto& [key, members] : pools) {
        PoolFacts& facts = review.pools.emplace_back(std::move(members.facts));
        std::tie(facts.pool, facts.machineType) = key;
        facts.racks = static_cast<int>(members.racks.size());
        facts.blocks = static_cast<int>(members.blocks.size());
        facts.nvLinkDomains = static_cast<int>(members.nvLinkDomains.size());
        facts.zones.assign(members.zones.begin(), members.zones.end());
    }
    const std::array chosen{picked.block, picked.rack, picked.nvLinkDomain, picked.pool, picked.machineType};
    for (std::size_t role = 0; role < chosen.size(); ++role) review.labels[role] = tallies[role].use(chosen[role]);
    review.nodeLabels = keysOf(servers);
}

} // namespace stowage::analysis::review
