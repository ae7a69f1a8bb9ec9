#pragma once

#include "engine/cluster/transaction.hpp"
#include "engine/placement/devices/allocator.hpp"
#include "engine/placement/question.hpp"

namespace stowage::placement {

/// The DynamicResources plugin: a pod's claims, and its extended resources where DRA serves them.
class ClaimFilter {
public:
    ClaimFilter(const Question& question, DeviceAllocator& allocator);

    bool applies() const { return usesAllocatedClaims() || allocates(); }
    bool usesAllocatedClaims() const { return !m_allocated.empty(); }
    bool allocates() const { return !m_unallocated.empty() || !m_servedByDra.empty(); }
    const std::optional<Refusal>& refusal() const { return m_refusal; }
    /// The extended resources of the pod that a DeviceClass answers to.
    const std::vector<Name>& servedByDra() const { return m_servedByDra; }
    /// With the pod's shape, all that `allocate` depends on besides the node.
    std::vector<const api::ClaimSpec*> unallocatedSpecs() const;

    /// What the alternatives of its allocated claims add to the score of every node.
    int settledPreference() const;

    /// What would have to be allocated on this node.
    std::vector<ClaimDemand> demandsOn(const cluster::Node& node) const;
    Result<Solution, Rejection> allocate(const cluster::Node& node) const;
    /// The first claim that already has devices, which the node cannot reach.
    cluster::ClaimId unreachableClaim(const cluster::Node& node) const;
    /// Allocates for a node that has passed the filter, and makes the pod a user of all its claims.
    void reserve(const cluster::Node& node, cluster::Transaction& transaction) const;

private:
    std::optional<Refusal> gatherClaims();

    const Question& m_question;
    DeviceAllocator& m_allocator;
    std::optional<Refusal> m_refusal;
    std::vector<cluster::ClaimId> m_allocated;
    std::vector<cluster::ClaimId> m_unallocated;
    std::vector<Name> m_servedByDra;
};

} // namespace stowage::placement
