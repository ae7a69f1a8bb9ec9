#pragma once

#include "engine/cluster/cluster.hpp"
#include "engine/controllers/kueue/workload.hpp"

namespace stowage::controllers::kueue {

/// The nodes of one flavor by the levels of its Topology, and the room that they have left.
class TopologyTree {
public:
    using Domain = std::size_t;
    static constexpr Domain kWhole = 0;
    /// Whether a pod's room is already counted, as one of a Workload's domains.
    using HasDomain = std::function<bool(cluster::PodId)>;

    /// How many pods of one shape fit.
    struct Fit {
        std::vector<std::int64_t> pods; ///< By domain.
        std::map<Name, int> exclusions; ///< The leaves that take none, by cause.
    };

    TopologyTree(const cluster::Cluster& cluster, const api::kueue::ResourceFlavor& flavor,
                 const api::kueue::Topology& topology, const HasDomain& hasDomain);

    Name name() const { return m_name; }
    bool endsAtHosts() const;
    /// 1 for the widest level; depth 0 is the whole.
    std::optional<std::size_t> depthOf(Name level) const;
    Name levelAt(std::size_t at) const { return m_levels[std::max<std::size_t>(at, 1) - 1]; }
    std::size_t depth() const { return m_levels.size(); }
    /// Here and in `childrenOf`, in order of label values.
    const std::vector<Domain>& domainsAt(std::size_t at) const { return m_byDepth[at]; }
    const std::vector<Domain>& childrenOf(Domain domain) const { return m_domains[domain].children; }
    std::size_t depthOf(Domain domain) const { return m_domains[domain].depth; }
    Domain ancestorOf(Domain domain, std::size_t at) const;
    std::optional<Domain> findLeaf(Name key) const;
    std::optional<Domain> leafOf(cluster::NodeId node) const;
    /// Of the leaf that has these values, by level.
    Name keyOf(const std::vector<Name>& path) const;
    Name keyOf(Domain leaf) const { return m_domains[leaf].key; }
    const api::Labels& selectorOf(Domain leaf) const { return m_domains[leaf].selector; }

    /// Counts the other pods on a node again. False if the node is not in the tree.
    bool recount(const cluster::Cluster& cluster, cluster::NodeId node, const HasDomain& hasDomain);
    void occupy(const std::vector<DomainAssignment>& domains, const cluster::PodShape& shape, int sign);
    /// Until it is called again, the tree is as if no Workload had been given any of it.
    void swapLayers() { std::swap(m_layer, m_otherLayer); }
    const Fit& fit(const cluster::Cluster& cluster, const cluster::PodShape& shape);

private:
    struct Part {
        Domain parent = kWhole;
        std::size_t depth = 0;
        std::vector<Domain> children;
        // The rest is for a leaf.
        Name key;
        api::Labels selector;
        std::vector<cluster::NodeId> nodes;
        cluster::Amounts room; ///< What pods without domains leave.
    };

    struct View {
        Fit fit;
        std::vector<Name> barred; ///< By domain, as is `excluded`.
        std::vector<Name> excluded;
        std::size_t changesSeen = 0;
    };

    /// What Workloads have of the leaves, and what is known of the room that is left.
    struct Layer {
        std::vector<cluster::Amounts> assigned;                   ///< By domain.
        std::unordered_map<const cluster::PodShape*, View> views; ///< Interned shapes outlive every copy of a run.
        std::vector<Domain> changes;                              ///< The latest leaves to change, oldest first.
        std::size_t changesDropped = 0;

        void noteChange(Domain leaf);
    };

    void addNode(const cluster::Node& node, const std::vector<Name>& path, std::size_t shared);
    void measure(const cluster::Cluster& cluster, Domain leaf, const HasDomain& hasDomain);
    Name barOf(const cluster::Node& node, const cluster::PodShape& shape) const;
    void refresh(View& view, Domain leaf, const cluster::PodShape& shape) const;

    Name m_name;
    std::vector<Name> m_levels;
    std::vector<api::Toleration> m_tolerations;
    std::vector<Part> m_domains;
    std::vector<std::vector<Domain>> m_byDepth;
    std::unordered_map<Name, Domain> m_leaves;
    std::map<cluster::NodeId, Domain> m_leafOfNode;
    Layer m_layer, m_otherLayer;
};

} // namespace stowage::controllers::kueue
