#pragma once

#include "engine/cluster/reasons/rejection.hpp"
#include "engine/placement/census.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// The constraints of one kind, hard or soft, that apply to a pod: its own, or else the profile's defaults.
class SpreadRules {
public:
    struct Rule {
        api::SpreadConstraint constraint;
        PodQuery query;
        DomainTally pods;
        bool countsItself = false;
    };

    SpreadRules(const Question& question, Census& census, bool required);

    std::vector<Rule>& rules() { return m_rules; }
    const std::vector<Rule>& rules() const { return m_rules; }
    /// Whether the node has the labels that it needs to take part at all.
    bool hasLabels(cluster::NodeId node) const;
    bool allHaveLabels() const;
    /// Whether the node's pods count towards its domain.
    bool counts(const Rule& rule, cluster::NodeId node) const;

private:
    const Question& m_question;
    std::vector<Rule> m_rules;
    bool m_needsAllLabels = true;
};

/// The PodTopologySpread filter.
class SpreadFilter {
public:
    SpreadFilter(const Question& question, Census& census);

    bool applies() const { return !m_spread.rules().empty(); }
    std::optional<Rejection> rejectionOf(cluster::NodeId node) const {
        if (!m_question.runs(api::Plugin::PodTopologySpread)) return {};
        const std::int64_t* least = m_least.data();
        for (const auto& [constraint, query, pods, countsItself] : m_spread.rules()) {
            if (!pods.covers(node)) return {{Cause::SpreadLabelMissing, constraint.topologyKey}};
            if (const std::int64_t skew = pods.at(node) + (countsItself ? 1 : 0) - *least++; skew > constraint.maxSkew)
                return {{.cause = Cause::SpreadSkew,
                         .subject = constraint.topologyKey,
                         .wanted = constraint.maxSkew,
                         .found = skew,
                         .preemptionMayHelp = true}};
        }
        return {};
    }
    /// The same, without the reason.
    bool admits(cluster::NodeId node) const {
        for (const Bound& bound : m_bounds)
            if (const int domain = bound.domainOfNode[node.index];
                domain == Domains::kNone || bound.pods[domain] > bound.mostPods)
                return false;
        return true;
    }
    Verdict check(cluster::NodeId node) const { return verdictOf(rejectionOf(node)); }
    /// Follows a trial that puts a pod on a node (+1) or takes it off (-1).
    void count(const cluster::Pod& pod, cluster::NodeId node, int sign);

private:
    /// A rule, laid out for the scan over nodes.
    struct Bound {
        const int* domainOfNode;
        const std::int64_t* pods;
        std::int64_t mostPods = 0;
    };

    void findLeast(std::size_t rule);

    const Question& m_question;
    SpreadRules m_spread;
    std::vector<std::vector<int>> m_domains; ///< For each rule, those that have a node that counts.
    std::vector<std::int64_t> m_least;
    std::vector<Bound> m_bounds; ///< None if the plugin is off.
};

} // namespace stowage::placement
