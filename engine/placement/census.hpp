#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

/// Which pods a rule is about.
struct PodQuery {
    struct Clause {
        std::vector<Name> namespaces;
        std::optional<api::LabelSelector> namespaceSelector;
        std::optional<api::LabelSelector> selector;

        auto operator<=>(const Clause&) const = default;
    };

    std::vector<Clause> allOf;
    bool skipsTerminating = false;

    void add(const api::PodAffinityTerm& term, Name ownNamespace);
    bool matches(const cluster::Cluster& cluster, const cluster::Pod& pod) const;
    auto operator<=>(const PodQuery&) const = default;
};

/// Whether `term`, of a pod in `ownNamespace`, is about `pod`.
bool selects(const cluster::Cluster& cluster, const api::PodAffinityTerm& term, Name ownNamespace,
             const cluster::Pod& pod);

/// The values of one node label, numbered.
struct Domains {
    static constexpr int kNone = -1;

    std::vector<int> ofNode;
    std::vector<Name> values;

    int operator[](cluster::NodeId node) const { return ofNode[static_cast<std::size_t>(node.index)]; }
};

/// A number for each domain of a label.
class DomainTally {
public:
    explicit DomainTally(std::shared_ptr<const Domains> domains)
        : m_domains(std::move(domains)), m_counts(m_domains->values.size()) {}

    int domainOf(cluster::NodeId node) const { return (*m_domains)[node]; }
    bool covers(cluster::NodeId node) const { return domainOf(node) != Domains::kNone; }
    std::int64_t at(cluster::NodeId node) const { return covers(node) ? m_counts[domainOf(node)] : 0; }
    /// Nothing happens for a node without the label.
    void add(cluster::NodeId node, std::int64_t amount) {
        if (covers(node)) m_counts[domainOf(node)] += amount;
    }
    const std::vector<std::int64_t>& counts() const { return m_counts; }

private:
    std::shared_ptr<const Domains> m_domains;
    std::vector<std::int64_t> m_counts;
};

/// Counts pods for the rules that look across nodes, going back only to the nodes that have changed.
class Census {
public:
    explicit Census(bool plain) : m_plain(plain) {}

    /// By node index. Good until the next call.
    const std::vector<int>& perNode(const cluster::Cluster& cluster, const PodQuery& query);
    std::shared_ptr<const Domains> domains(const cluster::Cluster& cluster, Name key);

private:
    struct Counts {
        std::vector<int> pods;
        std::vector<cluster::Stamp> stamps;
    };

    void forgetIfStale(const cluster::Cluster& cluster);

    bool m_plain;
    cluster::Stamp m_epoch = 0;
    std::map<PodQuery, Counts> m_counts;
    std::unordered_map<Name, std::shared_ptr<const Domains>> m_domains;
};

} // namespace stowage::placement
