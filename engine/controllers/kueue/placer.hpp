#pragma once

#include "engine/controllers/kueue/topology_tree.hpp"

namespace stowage::controllers::kueue {

/// Places one pod set in the room that a tree has now.
class Placer {
public:
    using Domain = TopologyTree::Domain;
    using Domains = std::vector<Domain>;

    Placer(TopologyTree& tree, const cluster::Cluster& cluster, const PodSet& set, int count);

    /// The domains that hold the whole set, best first; with `all` unset, only the best.
    Domains homes(bool all) const;
    std::optional<std::vector<DomainAssignment>> within(Domain home) const;
    /// Why it has no home.
    std::string explain() const;

private:
    using Shares = std::vector<std::pair<Domain, std::int64_t>>;

    std::string findLevelFault() const;
    void countSlices(Domain domain);
    /// The pods that fit, and those of them that make whole slices.
    std::int64_t pods(Domain domain) const { return (m_pods.empty() ? m_fit.pods : m_pods)[domain]; }
    std::int64_t room(Domain domain) const { return (m_room.empty() ? m_fit.pods : m_room)[domain]; }
    bool isTighter(Domain a, Domain b) const {
        return std::tuple(room(a), pods(a), a) < std::tuple(room(b), pods(b), b);
    }

    void divide(Domains domains, std::int64_t count, Shares& shares) const;
    Shares descend(const Shares& parents, std::size_t depth) const;
    std::string explainShortage() const;
    std::string explainLayers() const;

    const TopologyTree& m_tree;
    const TopologyRequest& m_topologyRequest;
    int m_count;
    const TopologyTree::Fit& m_fit;
    bool m_packs;             ///< It fills the fullest domains first.
    std::size_t m_depth;      ///< Where the search for a home begins.
    std::size_t m_sliceDepth; ///< Of the outermost slices; with none, that of the leaves.
    std::string m_fault;
    std::vector<int> m_sizes; ///< By depth: a domain's pods are a multiple of this. Empty without slices, as are these:
    std::vector<std::int64_t> m_pods;
    std::vector<std::int64_t> m_room;
};

} // namespace stowage::controllers::kueue
