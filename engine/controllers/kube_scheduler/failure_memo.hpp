#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::controllers {

/// Remembers why pods failed on the cluster as it stands, so that a thousand replicas cost one diagnosis.
class FailureMemo {
public:
    /// Null unless a pod that is sure to fare the same has failed.
    cluster::ConditionPtr recall(const cluster::Cluster& cluster, const cluster::Pod& pod) const;
    /// `onlyHost` is set for a pod that is tied to one node. Its failure outlasts the coming and going of pods
    /// elsewhere.
    void remember(const cluster::Cluster& cluster, const cluster::Pod& pod, cluster::ConditionPtr why,
                  cluster::NodeId onlyHost);
    /// For when any node or object has changed.
    void forgetTied() { m_tied.clear(); }

private:
    using Key = std::tuple<const cluster::PodShape*, Name, cluster::WorkloadId, std::vector<const api::ClaimSpec*>,
                           api::Labels>;
    static std::optional<Key> keyOf(const cluster::Cluster& cluster, const cluster::Pod& pod);

    struct TiedFailure {
        cluster::NodeId host;
        cluster::Stamp hostStamp = 0;
        cluster::Stamp epoch = 0;
        cluster::ConditionPtr why;
    };

    std::unordered_map<const cluster::PodShape*, TiedFailure> m_tied;
    cluster::Stamp m_stamp = 0;
    std::map<Key, cluster::ConditionPtr> m_failures;
};

} // namespace stowage::controllers
