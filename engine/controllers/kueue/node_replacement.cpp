#include "engine/controllers/kueue/node_replacement.hpp"

#include "engine/controllers/kueue/placer.hpp"

namespace stowage::controllers::kueue {
namespace {

using RequestKind = TopologyRequest::Kind;

bool isBarred(const cluster::Node& node, const Workload& wl, std::size_t set) {
    return !node.ready || std::ranges::any_of(node.taints, [&](const cluster::TimedTaint& timed) {
        return timed.taint.barsPlacement() && !api::tolerates((*wl.sets)[set].shape->tolerations, timed.taint) &&
               !api::tolerates(wl.grant->podSets[set].tolerations, timed.taint);
    });
}

std::optional<std::vector<DomainAssignment>> findReplacement(TopologyTree& tree, const cluster::Cluster& cluster,
                                                             PodSet set, const std::vector<DomainAssignment>& survivors,
                                                             int count) {
    // The innermost slice that the loss splits has to be made whole where its other pods are.
    std::vector<TopologyRequest::Slice>& slices = set.topology.slices;
    const auto whole = std::ranges::find_if(slices, [count](const auto& slice) { return count % slice.size == 0; });
    int splitSize = 0;
    if (whole != slices.begin()) {
        const TopologyRequest::Slice split = *std::prev(whole);
        splitSize = split.size;
        set.topology = {RequestKind::Required, split.level, {whole, slices.end()}};
    }
    const Placer placer(tree, cluster, set, count);
    const auto depth = set.topology.kind == RequestKind::Required ? tree.depthOf(set.topology.level) : std::nullopt;
    std::map<Placer::Domain, int> survivorsIn;
    for (const DomainAssignment& domains : survivors)
        if (const auto leaf = tree.findLeaf(domains.leaf); leaf && depth)
            survivorsIn[tree.ancestorOf(*leaf, *depth)] += domains.count;
    for (const auto& [domain, pods] : survivorsIn)
        if (splitSize == 0 || pods % splitSize != 0) return placer.within(domain);
    const Placer::Domains homes = placer.homes(false);
    return homes.empty() ? std::nullopt : placer.within(homes[0]);
}

} // namespace

bool isLost(const State& state, const cluster::Cluster& cluster, const Workload& wl, std::size_t set,
            const DomainAssignment& domains) {
    const cluster::NodeId node = cluster.findNode(domains.leaf);
    if (node && !isBarred(cluster[node], wl, set)) return false;
    const auto tree = state.topologies.find(wl.assignment.sets[set].topologyFlavor);
    if (tree == state.topologies.end() || !tree->second.endsAtHosts()) return false;
    // The tree may know a node by a hostname that is not its name.
    if (!node) return !tree->second.findLeaf(domains.leaf);
    return std::ranges::none_of(cluster[node].pods,
                                [&](cluster::PodId pod) { return wl.pods.contains(pod) && !cluster[pod].terminating; });
}

std::set<Name> lostNodesOf(const State& state, const cluster::Cluster& cluster, const Workload& wl) {
    std::set<Name> lost;
    for (std::size_t i = 0; i < wl.assignment.sets.size(); ++i)
        for (const DomainAssignment& domains : wl.assignment.sets[i].domains)
            if (isLost(state, cluster, wl, i, domains)) lost.insert(domains.leaf);
    return lost;
}

bool replaceDomains(State& state, const cluster::Cluster& cluster, Workload& wl, Name node) {
    for (std::size_t i = 0; i < wl.assignment.sets.size(); ++i) {
        SetAssignment& set = wl.assignment.sets[i];
        const auto lost = std::ranges::find(set.domains, node, &DomainAssignment::leaf);
        if (lost == set.domains.end() || !isLost(state, cluster, wl, i, *lost)) continue;
        std::vector<DomainAssignment> domains = set.domains;
        domains.erase(domains.begin() + (lost - set.domains.begin()));
        const PodSet& pods = (*wl.sets)[i];
        const auto found =
            findReplacement(state.topologies.at(set.topologyFlavor), cluster, pods, domains, lost->count);
        if (!found) return false;
        for (const DomainAssignment& more : *found) {
            const auto same = std::ranges::find(domains, more.leaf, &DomainAssignment::leaf);
            if (same == domains.end())
                domains.push_back(more);
            else
                same->count += more.count;
        }
        state.occupy(pods, set, -1);
        set.domains = std::move(domains);
        state.occupy(pods, set, 1);
    }
    return true;
}

} // namespace stowage::controllers::kueue
