#pragma once

#include "engine/cluster/reasons/rejection.hpp"
#include "engine/placement/census.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// A tally for each topology key, made when it is first needed.
class TalliesByKey {
public:
    TalliesByKey(const cluster::Cluster& cluster, Census& census) : m_cluster(cluster), m_census(census) {}

    DomainTally& operator[](Name key);
    /// Adds `weight` for each pod that the query finds.
    void addMatches(const PodQuery& query, Name key, std::int64_t weight);
    /// The first key for which the node's domain has a count above zero, or null.
    const Name* firstCounted(cluster::NodeId node) const {
        for (const auto& [key, tally] : m_tallies)
            if (tally.at(node) > 0) return &key;
        return nullptr;
    }

    bool empty() const { return m_tallies.empty(); }
    auto begin() const { return m_tallies.begin(); }
    auto end() const { return m_tallies.end(); }

private:
    const cluster::Cluster& m_cluster;
    Census& m_census;
    std::vector<std::pair<Name, DomainTally>> m_tallies;
};

/// The InterPodAffinity filter.
class AffinityFilter {
public:
    AffinityFilter(const Question& question, Census& census);

    std::optional<Rejection> rejectionOf(cluster::NodeId node) const {
        if (!m_question.runs(api::Plugin::InterPodAffinity)) return {};
        for (const auto& [key, tally] : m_near)
            if (tally.at(node) <= 0 && (!tally.covers(node) || !isFirstOfItsKind())) return {{Cause::PodAffinity, key}};
        if (const Name* key = m_avoided.firstCounted(node))
            return {{.cause = Cause::PodAntiAffinity, .subject = *key, .preemptionMayHelp = true}};
        if (const Name* key = m_avoiding.firstCounted(node))
            return {{.cause = Cause::ExistingAntiAffinity, .subject = *key, .preemptionMayHelp = true}};
        return {};
    }
    Verdict check(cluster::NodeId node) const { return verdictOf(rejectionOf(node)); }
    /// Follows a trial that puts a pod on a node (+1) or takes it off (-1).
    void count(const cluster::Pod& pod, cluster::NodeId node, int sign);
    bool applies() const { return !m_near.empty() || !m_avoided.empty() || !m_avoiding.empty(); }

private:
    /// The first of a set of pods that want each other's company may go anywhere that has the labels.
    bool isFirstOfItsKind() const;
    void countAvoiding(const cluster::Pod& other, cluster::NodeId node, int sign);

    const Question& m_question;
    PodQuery m_companions; ///< A pod counts only if it matches every required term.
    std::int64_t m_companionCount = 0;
    TalliesByKey m_near;
    TalliesByKey m_avoided;
    TalliesByKey m_avoiding;
};

} // namespace stowage::placement
