#pragma once

#include "engine/cluster/reasons/rejection.hpp"
#include "engine/cluster/transaction.hpp"
#include "engine/placement/census.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// VolumeRestrictions, NodeVolumeLimits, VolumeBinding and VolumeZone.
class VolumeFilter {
public:
    VolumeFilter(const Question& question, Census& census);

    bool applies() const { return !m_bound.empty() || !m_unbound.empty(); }
    const std::optional<Refusal>& refusal() const { return m_refusal; }
    Verdict check(cluster::NodeId node) const;
    /// Follows a trial that puts a pod on a node (+1) or takes it off (-1).
    void count(const cluster::Pod& pod, cluster::NodeId node, int sign);
    /// Binds the claims that waited for the pod's node to be chosen.
    void bind(const cluster::Node& node, cluster::Transaction& transaction) const;

private:
    using Claim = api::PersistentVolumeClaim;

    std::optional<Refusal> gatherClaims();
    /// A volume for each unbound claim, found or made; cut short at the first claim that gets none.
    std::vector<std::shared_ptr<api::PersistentVolume>> volumesFor(const cluster::Node& node) const;
    std::optional<Rejection> checkLimits(const cluster::Node& node) const;

    const Question& m_question;
    std::optional<Refusal> m_refusal;
    std::vector<const api::PersistentVolume*> m_bound;
    std::vector<const Claim*> m_unbound;
    std::vector<Name> m_exclusive; ///< `ReadWriteOncePod`
    int m_exclusiveUsers = 0;
};

} // namespace stowage::placement
