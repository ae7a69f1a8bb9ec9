#pragma once

#include "engine/cluster/cluster.hpp"

#include <bitset>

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
    bool coversAll = true;

    int operator[](cluster::NodeId node) const { return ofNode[static_cast<std::size_t>(node.index)]; }
};

/// A number for each domain of a label.
class DomainTally {
public:
    explicit DomainTally(std::shared_ptr<const Domains> domains)
        : m_domains(std::move(domains)), m_counts(m_domains->values.size()) {}

    const Domains& domains() const { return *m_domains; }
    int domainOf(cluster::NodeId node) const { return (*m_domains)[node]; }
    bool covers(cluster::NodeId node) const { return domainOf(node) != Domains::kNone; }
    bool coversAll() const { return m_domains->coversAll; }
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

    struct Match {
        cluster::NodeId node;
        int pods = 0;
    };

    /// The nodes on which it finds any, in no order. Good until the next call.
    const std::vector<Match>& matches(const cluster::Cluster& cluster, const PodQuery& query);
    std::shared_ptr<const Domains> domains(const cluster::Cluster& cluster, Name key);
    /// In order of id, the placed pods whose terms could be about this one.
    std::vector<cluster::PodId> concernedWith(const cluster::Cluster& cluster, const cluster::Pod& pod) const {
        return m_plain ? cluster.podsWithAffinity().all() : cluster.podsWithAffinity().concernedWith(pod.labels);
    }

private:
    /// A Bloom filter of labels.
    using LabelBits = std::bitset<1024>;

    struct Counts {
        struct Seen {
            cluster::Stamp stamp = 0;
            int match = -1;
        };
        cluster::NodeRoll::Bookmark bookmark;
        std::vector<std::size_t> neededBits; ///< Of the labels that a pod must have.
        std::vector<Seen> bySlot;
        std::vector<Match> matches;
        std::vector<std::size_t> slotOfMatch;

        void set(std::size_t slot, Match match);
    };

    /// Whether the node in the slot may have a pod with these labels. Most nodes have none of a new query's.
    bool mayHave(const cluster::Cluster& cluster, std::size_t slot, std::span<const std::size_t> bits);

    bool m_plain;
    cluster::Stamp m_epoch = 0;
    cluster::Stamp m_commonStamp = 0;
    std::map<PodQuery, Counts> m_counts;
    std::vector<std::pair<cluster::Stamp, LabelBits>> m_labelsBySlot;
    std::unordered_map<Name, std::shared_ptr<const Domains>> m_domains;
};

} // namespace stowage::placement
