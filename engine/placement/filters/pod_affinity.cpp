#include "engine/placement/filters/pod_affinity.hpp"

#include <numeric>

namespace stowage::placement {

DomainTally& TalliesByKey::operator[](Name key) {
    for (auto& [known, tally] : m_tallies)
        if (known == key) return tally;
    return m_tallies.emplace_back(key, m_census.domains(m_cluster, key)).second;
}

void TalliesByKey::addMatches(const PodQuery& query, Name key, std::int64_t weight) {
    DomainTally& tally = (*this)[key];
    const std::vector<int>& pods = m_census.perNode(m_cluster, query);
    for (const cluster::NodeId node : m_cluster.nodeOrder())
        if (pods[node.index] > 0) tally.add(node, weight * pods[node.index]);
}

std::optional<Name> TalliesByKey::firstCounted(cluster::NodeId node) const {
    for (const auto& [key, tally] : m_tallies)
        if (tally.at(node) > 0) return key;
    return std::nullopt;
}

AffinityFilter::AffinityFilter(const Question& question, Census& census)
    : m_question(question), m_near(question.cluster, census), m_avoided(question.cluster, census),
      m_avoiding(question.cluster, census) {
    std::set<Name> keys;
    for (const api::PodAffinityTerm& term : question.shape().affinity) {
        if (!term.required()) continue;
        m_companions.add(term, question.pod.ns);
        keys.insert(term.topologyKey);
    }
    for (const Name key : keys) {
        m_near.addMatches(m_companions, key, 1);
        m_companionCount = std::reduce(m_near[key].counts().begin(), m_near[key].counts().end(), m_companionCount);
    }
    for (const api::PodAffinityTerm& term : question.shape().antiAffinity) {
        if (!term.required()) continue;
        PodQuery avoided;
        avoided.add(term, question.pod.ns);
        m_avoided.addMatches(avoided, term.topologyKey, 1);
    }
    for (const cluster::PodId other : question.cluster.podsWithAffinity())
        if (const cluster::NodeId node = question.cluster[other].node;
            !question.listed || question.listed->withRequiredAntiAffinity.contains(node))
            countAvoiding(question.cluster[other], node, 1);
}

void AffinityFilter::countAvoiding(const cluster::Pod& other, cluster::NodeId node, int sign) {
    for (const api::PodAffinityTerm& term : other.shape->antiAffinity)
        if (term.required() && selects(m_question.cluster, term, other.ns, m_question.pod))
            m_avoiding[term.topologyKey].add(node, sign);
}

void AffinityFilter::count(const cluster::Pod& other, cluster::NodeId node, int sign) {
    if (!m_near.empty() && m_companions.matches(m_question.cluster, other)) {
        for (const auto& [key, tally] : m_near) {
            m_near[key].add(node, sign);
            m_companionCount += tally.covers(node) ? sign : 0;
        }
    }
    for (const api::PodAffinityTerm& term : m_question.shape().antiAffinity)
        if (term.required() && selects(m_question.cluster, term, m_question.pod.ns, other))
            m_avoided[term.topologyKey].add(node, sign);
    countAvoiding(other, node, sign);
}

Verdict AffinityFilter::check(cluster::NodeId node) const {
    if (!m_question.runs(api::Plugin::InterPodAffinity)) return {};
    for (const auto& [key, tally] : m_near) {
        if (tally.at(node) > 0) continue;
        // The first of a set of pods that want each other's company may go anywhere that has the labels.
        const bool isFirst = m_companionCount == 0 && m_companions.matches(m_question.cluster, m_question.pod);
        if (!isFirst || !tally.covers(node)) return {{Cause::PodAffinity, key}};
    }
    if (const auto key = m_avoided.firstCounted(node))
        return {{.cause = Cause::PodAntiAffinity, .subject = *key, .preemptionMayHelp = true}};
    if (const auto key = m_avoiding.firstCounted(node))
        return {{.cause = Cause::ExistingAntiAffinity, .subject = *key, .preemptionMayHelp = true}};
    return {};
}

} // namespace stowage::placement
