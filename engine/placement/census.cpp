#include "engine/placement/census.hpp"

#include <algorithm>

namespace stowage::placement {
namespace {

constexpr std::size_t kMostRememberedQueries = 256;

bool inNamespaces(const cluster::Cluster& cluster, const std::vector<Name>& listed,
                  const std::optional<api::LabelSelector>& selector, Name ns) {
    if (std::ranges::find(listed, ns) != listed.end()) return true;
    return selector && (selector->requirements.empty() || selector->matches(cluster.namespaceLabels(ns)));
}

bool namesNoNamespace(const api::PodAffinityTerm& term) {
    return term.namespaces.empty() && !term.namespaceSelector;
}

} // namespace

void PodQuery::add(const api::PodAffinityTerm& term, Name ownNamespace) {
    allOf.push_back(
        {namesNoNamespace(term) ? std::vector{ownNamespace} : term.namespaces, term.namespaceSelector, term.selector});
}

bool PodQuery::matches(const cluster::Cluster& cluster, const cluster::Pod& pod) const {
    return !(skipsTerminating && pod.terminating) && std::ranges::all_of(allOf, [&](const Clause& clause) {
        return clause.selector && clause.selector->matches(pod.labels) &&
               inNamespaces(cluster, clause.namespaces, clause.namespaceSelector, pod.ns);
    });
}

bool selects(const cluster::Cluster& cluster, const api::PodAffinityTerm& term, Name ownNamespace,
             const cluster::Pod& pod) {
    if (!term.selector || !term.selector->matches(pod.labels)) return false;
    return namesNoNamespace(term) ? pod.ns == ownNamespace
                                  : inNamespaces(cluster, term.namespaces, term.namespaceSelector, pod.ns);
}

void Census::forgetIfStale(const cluster::Cluster& cluster) {
    if (m_plain || m_epoch != cluster.epoch()) m_domains.clear();
    if (m_plain || m_epoch != cluster.epoch() || m_counts.size() > kMostRememberedQueries) m_counts.clear();
    m_epoch = cluster.epoch();
}

const std::vector<int>& Census::perNode(const cluster::Cluster& cluster, const PodQuery& query) {
    forgetIfStale(cluster);
    Counts& counts = m_counts[query];
    counts.pods.resize(cluster.nodes().size());
    counts.stamps.resize(cluster.nodes().size());
    for (const cluster::NodeId node : cluster.nodeOrder()) {
        if (std::exchange(counts.stamps[node.index], cluster.stamp(node)) == cluster.stamp(node)) continue;
        counts.pods[node.index] = static_cast<int>(std::ranges::count_if(
            cluster[node].pods, [&](cluster::PodId pod) { return query.matches(cluster, cluster[pod]); }));
    }
    return counts.pods;
}

std::shared_ptr<const Domains> Census::domains(const cluster::Cluster& cluster, Name key) {
    forgetIfStale(cluster);
    std::shared_ptr<const Domains>& known = m_domains[key];
    if (known) return known;
    auto domains = std::make_shared<Domains>(Domains{std::vector(cluster.nodes().size(), Domains::kNone)});
    std::unordered_map<Name, int> numbers;
    for (const cluster::NodeId node : cluster.nodeOrder()) {
        const Name* value = cluster[node].labels().find(key);
        if (!value) continue;
        const auto [number, isNew] = numbers.try_emplace(*value, static_cast<int>(numbers.size()));
        if (isNew) domains->values.push_back(*value);
        domains->ofNode[node.index] = number->second;
    }
    return known = domains;
}

} // namespace stowage::placement
