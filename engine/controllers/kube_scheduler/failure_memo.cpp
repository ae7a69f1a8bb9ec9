#include "engine/controllers/kube_scheduler/failure_memo.hpp"

namespace stowage::controllers {

std::optional<FailureMemo::Key> FailureMemo::keyOf(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    if (pod.nominated || !pod.spec->volumes.empty()) return std::nullopt;
    std::vector<const api::ClaimSpec*> claims;
    for (const cluster::ClaimId claim : pod.claims) {
        if (cluster[claim].madeFor != pod.id || cluster[claim].allocation) return std::nullopt;
        claims.push_back(cluster[claim].spec.get());
    }
    const bool labelsMatter = !cluster.podsWithAffinity().empty() || cluster.nominations() > 0 ||
                              !pod.shape->affinity.empty() || !pod.shape->spread.empty();
    return Key{pod.shape.get(), pod.ns, pod.owner, std::move(claims), labelsMatter ? pod.labels : api::Labels()};
}

cluster::ExplanationPtr FailureMemo::recall(const cluster::Cluster& cluster, const cluster::Pod& pod) const {
    const std::optional<Key> key = m_stamp == cluster.stamp() ? keyOf(cluster, pod) : std::nullopt;
    const auto known = key ? m_failures.find(*key) : m_failures.end();
    return known == m_failures.end() ? nullptr : known->second;
}

void FailureMemo::remember(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::ExplanationPtr why) {
    if (std::exchange(m_stamp, cluster.stamp()) != cluster.stamp()) m_failures.clear();
    if (std::optional<Key> key = keyOf(cluster, pod)) m_failures.emplace(std::move(*key), std::move(why));
}

} // namespace stowage::controllers
