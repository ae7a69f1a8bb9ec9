#pragma once

#include "engine/controllers/karpenter/offerings.hpp"
#include "engine/controllers/scaling/retirements.hpp"

namespace stowage::controllers {

/// Nodes to take away, once their replacement, if any, is Ready.
struct Disruption {
    std::vector<cluster::NodeId> nodes;
    bool areEmpty = false;
    std::optional<Offering> replacement;
};

/// What consolidation must respect, beside the cluster.
struct DisruptionTerms {
    const Retirements& retirements;
    const std::set<Market>& unavailable;
    std::vector<cluster::PodId> waiting;
    /// When each node last gained or lost a pod.
    const std::map<cluster::NodeId, Time>& lastPodEvents;
    const std::map<cluster::NodeId, Time>& nominatedUntil;
};

/// Empty nodes if there are any; else as many as can go together; else one. `lookAgainAt` is lowered to when a node
/// that is too fresh stops being so.
std::optional<Disruption> findDisruption(const World& world, const DisruptionTerms& terms, Time& lookAgainAt);
/// What is still to be done of one that was found a little earlier; empty if it no longer holds.
std::optional<Disruption> confirm(const World& world, const DisruptionTerms& terms, const Disruption& earlier);

} // namespace stowage::controllers
