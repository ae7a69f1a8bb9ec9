#include "engine/topology/hyper_tree.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <re2/re2.h>

namespace stowage::topology {
namespace {

using Nodes = std::span<const api::Node* const>;

/// A HyperNode with its own members resolved.
struct Draft {
    HyperTree::Branch branch;
    std::vector<Name> children;
    const api::Object* origin = nullptr;
};

Draft resolve(const api::HyperNode& hyperNode, Nodes nodes, const std::unordered_map<Name, int>& serverOfName) {
    Draft draft{
        {hyperNode.key.name, hyperNode.key.name, hyperNode.tier, hyperNode.tierName}, hyperNode.children, &hyperNode};
    std::vector<int>& servers = draft.branch.servers;
    for (const Name name : hyperNode.nodeNames)
        if (const auto found = serverOfName.find(name); found != serverOfName.end()) servers.push_back(found->second);
    const auto pick = [&](const auto& matches) {
        for (int server = 0; server < std::ssize(nodes); ++server)
            if (matches(*nodes[server])) servers.push_back(server);
    };
    for (const std::string& pattern : hyperNode.nodePatterns) {
        const RE2 compiled(pattern, RE2::Quiet);
        pick([&](const api::Node& node) { return RE2::PartialMatch(node.key.name.str(), compiled); });
    }
    for (const api::LabelSelector& selector : hyperNode.nodeSelectors)
        pick([&](const api::Node& node) { return selector.matches(node.labels); });
    return draft;
}

void discover(const api::HyperNodeDiscovery& discovery, const api::HyperNodeDiscovery::Topology& topology, Nodes nodes,
              std::vector<Draft>& drafts) {
    std::map<std::pair<int, Name>, std::size_t> draftOfValue;
    for (int server = 0; server < std::ssize(nodes); ++server) {
        Name below;
        for (int tier = 1; tier <= std::ssize(topology.labels); ++tier) {
            const Name key = topology.labels[tier - 1], value = nodes[server]->labels.valueOf(key);
            if (value.empty()) break;
            const auto [entry, isNew] = draftOfValue.try_emplace({tier, value}, drafts.size());
            if (isNew) {
                const Name name(fmt::format("hypernode-{}-tier{}-{}", topology.name, tier, nameSuffix(value.hash())));
                drafts.push_back({{name, value, tier, key}, {}, &discovery});
            }
            Draft& draft = drafts[entry->second];
            if (below.empty())
                draft.branch.servers.push_back(server);
            else if (std::ranges::count(draft.children, below) == 0)
                draft.children.push_back(below);
            below = draft.branch.name;
        }
    }
}

/// Lower tiers come first, so each child is complete by the time that its parent takes it.
void link(HyperTree& tree, const std::vector<Draft>& drafts) {
    std::unordered_map<Name, int> branchOfName;
    for (const Draft& draft : drafts) {
        branchOfName.emplace(draft.branch.name, tree.size());
        tree.branches.push_back(draft.branch);
        tree.branches.back().parent = HyperTree::kTop;
    }
    for (int index = 1; index < tree.size(); ++index) {
        const Draft& draft = drafts[index - 1];
        std::vector<int>& servers = tree.branches[index].servers;
        for (const Name name : draft.children) {
            const auto found = branchOfName.find(name);
            HyperTree::Branch* child = found == branchOfName.end() ? nullptr : &tree.branches[found->second];
            const std::string_view fault = !child                             ? "is not in the input"
                                           : child->tier >= draft.branch.tier ? "is not of a lower tier"
                                           : child->parent != HyperTree::kTop ? "already belongs to another"
                                                                              : "";
            if (fault.empty()) {
                child->parent = index;
                servers.insert(servers.end(), child->servers.begin(), child->servers.end());
            } else {
                tree.notices.push_back(draft.origin->notice(
                    Severity::Warning, fmt::format("the HyperNode {} {}, so it is left out of {}",
                                                   child ? child->shownAs : name, fault, draft.branch.shownAs)));
            }
        }
        std::ranges::sort(servers);
        servers.erase(std::unique(servers.begin(), servers.end()), servers.end());
        for (const int server : servers)
            if (tree.branchOfServer[server] == HyperTree::kTop) tree.branchOfServer[server] = index;
    }
}

} // namespace

std::optional<int> HyperTree::tierNamed(Name name) const {
    const auto found = std::ranges::find(branches, name, &Branch::tierName);
    return name.empty() || found == branches.end() ? std::nullopt : std::optional(found->tier);
}

bool HyperTree::isWithin(int branch, int ancestor) const {
    while (branch >= 0 && branch != ancestor) branch = (*this)[branch].parent;
    return branch >= 0;
}

int HyperTree::commonAncestor(int left, int right) const {
    if (left < 0 || right < 0) return std::max(left, right);
    while (!isWithin(right, left)) left = (*this)[left].parent;
    return left;
}

int HyperTree::ancestorUpTo(int branch, int tier) const {
    int highest = -1;
    for (; branch >= 0 && (*this)[branch].tier <= tier; branch = (*this)[branch].parent) highest = branch;
    return highest;
}

HyperTree buildHyperTree(Nodes nodes, std::span<const api::HyperNode* const> declared,
                         const api::HyperNodeDiscovery* discovery) {
    std::unordered_map<Name, int> serverOfName;
    HyperTree::Branch top{Name("<cluster-top-hypernode>")};
    for (int server = 0; server < std::ssize(nodes); ++server) {
        top.servers.push_back(server);
        if (!declared.empty()) serverOfName.emplace(nodes[server]->key.name, server);
    }
    // A snapshot holds what the controller discovered, which is found again here.
    static const Name kSource("volcano.sh/network-topology-source");
    std::vector<Draft> drafts;
    for (const api::HyperNode* hyperNode : declared)
        if (!discovery || discovery->topologies.empty() || hyperNode->labels.valueOf(kSource) != "label")
            drafts.push_back(resolve(*hyperNode, nodes, serverOfName));
    if (discovery)
        for (const auto& topology : discovery->topologies) discover(*discovery, topology, nodes, drafts);
    std::ranges::stable_sort(drafts, {},
                             [](const Draft& draft) { return std::pair(draft.branch.tier, draft.branch.shownAs); });

    top.tier = drafts.empty() ? 1 : drafts.back().branch.tier + 1;
    HyperTree tree{{std::move(top)}, std::vector<int>(nodes.size(), HyperTree::kTop)};
    link(tree, drafts);
    return tree;
}

} // namespace stowage::topology
