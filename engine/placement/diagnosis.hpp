#pragma once

#include "engine/placement/attempt.hpp"

namespace stowage::placement {

/// The shortfall that tells most about a node: the one that is furthest from being met.
const Rejection& worstOf(const Verdict& verdict);
/// Greater for a node that came closer.
std::pair<int, double> closeness(const Rejection& rejection);

/// How many nodes gave each reason.
class ReasonTally {
public:
    void add(const Rejection& rejection, int nodes = 1);
    void add(const Verdict& verdict);
    /// `0/5 nodes are available: 2 Insufficient cpu, 3 node(s) were unschedulable.`
    std::string message(int nodes) const;

private:
    std::vector<std::pair<Rejection, int>> m_counts;
};

/// Why no node took a pod.
struct Diagnosis {
    int nodes = 0;
    std::optional<Refusal> refusal;
    bool hasClaims = false;
    std::optional<Rejection> error; ///< It ends the attempt for all nodes.
    ReasonTally reasons;
    std::optional<Rejection> closest;
    cluster::NodeId closestNode;
    cluster::NodeId onlyHost;                 ///< As the Attempt has it.
    std::vector<cluster::NodeId> preemptable; ///< The nodes where evicting pods might help.
    std::vector<cluster::ClaimId> unreachableClaims;
    cluster::ConditionPtr atBinding; ///< Set where a node would take it, and the API server would not let it be bound.

    /// Upstream's, without what PostFilter adds.
    std::string message() const;
    cluster::Reason cause() const;
};

Diagnosis diagnose(Attempt& attempt, std::span<const cluster::NodeId> nodes);

} // namespace stowage::placement
