#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::controllers {

/// Remembers why pods failed on the cluster as it stands, so that a thousand replicas cost one diagnosis.
class FailureMemo {
public:
    /// Null unless a pod that is sure to fare the same has failed.
    cluster::ExplanationPtr recall(const cluster::Cluster& cluster, const cluster::Pod& pod) const;
    void remember(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::ExplanationPtr why);

private:
    using Key = std::tuple<const cluster::PodShape*, Name, cluster::WorkloadId, std::vector<const api::ClaimSpec*>,
                           api::Labels>;
    static std::optional<Key> keyOf(const cluster::Cluster& cluster, const cluster::Pod& pod);

    cluster::Stamp m_stamp = 0;
    std::map<Key, cluster::ExplanationPtr> m_failures;
};

} // namespace stowage::controllers
