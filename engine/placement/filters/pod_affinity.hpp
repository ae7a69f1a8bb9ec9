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
    /// The first key for which the node's domain has a count above zero.
    std::optional<Name> firstCounted(cluster::NodeId node) const;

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

    Verdict check(cluster::NodeId node) const;
    /// Follows a trial that puts a pod on a node (+1) or takes it off (-1).
    void count(const cluster::Pod& pod, cluster::NodeId node, int sign);
    bool applies() const { return !m_near.empty() || !m_avoided.empty() || !m_avoiding.empty(); }

private:
    void countAvoiding(const cluster::Pod& other, cluster::NodeId node, int sign);

    const Question& m_question;
    PodQuery m_companions; ///< A pod counts only if it matches every required term.
    std::int64_t m_companionCount = 0;
    TalliesByKey m_near;
    TalliesByKey m_avoided;
    TalliesByKey m_avoiding;
};

} // namespace stowage::placement
