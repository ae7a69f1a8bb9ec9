#pragma once

#include "engine/controllers/karpenter/node_pools.hpp"
#include "engine/controllers/karpenter/offerings.hpp"
#include "engine/controllers/scaling/retirements.hpp"
#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::controllers {

/// Nodes to take away, once their replacements, if any, are Ready.
struct Disruption {
    std::vector<cluster::NodeId> nodes;
    DisruptionReason reason = DisruptionReason::Empty;
    std::vector<Offering> replacements;
    std::vector<Name> destinations; ///< The nodes that are to take their pods.
};

/// What consolidation must respect, beside the cluster.
struct DisruptionTerms {
    const Retirements& retirements;
    const std::set<Market>& unavailable;
    std::vector<cluster::PodId> waiting; ///< With those on the nodes that are going.
    /// When each node last gained or lost a pod.
    const std::map<cluster::NodeId, Time>& lastPodEvents;
    const std::map<Name, Time>& nominatedUntil;
    SandboxMemory& memory;
};

/// Empty nodes if there are any; else one that has drifted; else as many as can go together; else one. `lookAgainAt` is
/// lowered to when a node, a pod or a budget stops being in the way by itself.
std::optional<Disruption> findDisruption(const World& world, const DisruptionTerms& terms, Time& lookAgainAt);
/// What is still to be done of one that was found a little earlier; empty if it no longer holds.
std::optional<Disruption> confirm(const World& world, const DisruptionTerms& terms, const Disruption& earlier);

} // namespace stowage::controllers
