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
    for (const auto& [node, pods] : m_census.matches(m_cluster, query)) tally.add(node, weight * pods);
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
    for (const cluster::PodId other : census.concernedWith(question.cluster, question.pod))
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

bool AffinityFilter::isFirstOfItsKind() const {
    return m_companionCount == 0 && m_companions.matches(m_question.cluster, m_question.pod);
}

} // namespace stowage::placement
