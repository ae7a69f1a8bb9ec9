#include "engine/controllers/kube_scheduler/failure_memo.hpp"

#include "engine/controllers/kube_scheduler/kube_scheduler.hpp"

namespace stowage::controllers {
namespace {

bool labelsMatter(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    return !cluster.podsWithAffinity().empty() || cluster.nominations() > 0 || !pod.shape->affinity.empty() ||
           !pod.shape->spread.empty();
}

/// Whether the pods on one node have no bearing on how it fares on another.
bool looksAtOneNode(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    return !pod.group && pod.spec->volumes.empty() && pod.claims.empty() && pod.shape->antiAffinity.empty() &&
           !labelsMatter(cluster, pod) && !cluster.hasPlacedPodBelow(pod.shape->priority);
}

} // namespace

std::optional<FailureMemo::Key> FailureMemo::keyOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (pod.nominated || !pod.spec->volumes.empty()) return std::nullopt;
    std::vector<const api::ClaimSpec*> claims;
    for (const cluster::ClaimId claim : pod.claims) {
        if (cluster[claim].madeFor != pod.id || cluster[claim].allocation) return std::nullopt;
        claims.push_back(cluster[claim].spec.get());
    }
    // A profile's default spread is over the pods of one owner, or of one Service.
    // The system's own only scores.
    const bool maySpreadByDefault = !profileFor(cluster, pod.shape->schedulerName)->systemDefaultSpread;
    const bool isJudgedByLabels = labelsMatter(cluster, pod) || !pod.shape->antiAffinity.empty();
    return Key{pod.shape.get(), isJudgedByLabels || maySpreadByDefault ? pod.ns : Name(),
               maySpreadByDefault ? pod.owner : cluster::WorkloadId(), std::move(claims),
               labelsMatter(cluster, pod) ? pod.labels : api::Labels()};
}

cluster::ConditionPtr FailureMemo::recall(const cluster::Cluster& cluster, const cluster::Pod& pod) const {
    if (const auto tied = m_tied.find(pod.shape.get());
        tied != m_tied.end() && tied->second.hostStamp == cluster.stamp(tied->second.host) &&
        tied->second.epoch == cluster.epoch() && looksAtOneNode(cluster, pod))
        return tied->second.why;
    const std::optional<Key> key = m_stamp == cluster.stamp() ? keyOf(cluster, pod) : std::nullopt;
    const auto known = key ? m_failures.find(*key) : m_failures.end();
    return known == m_failures.end() ? nullptr : known->second;
}

void FailureMemo::remember(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::ConditionPtr why,
                           cluster::NodeId onlyHost) {
    if (onlyHost && looksAtOneNode(cluster, pod))
        m_tied[pod.shape.get()] = {onlyHost, cluster.stamp(onlyHost), cluster.epoch(), why};
    if (std::exchange(m_stamp, cluster.stamp()) != cluster.stamp()) m_failures.clear();
    if (std::optional<Key> key = keyOf(cluster, pod)) m_failures.emplace(std::move(*key), std::move(why));
}

} // namespace stowage::controllers
