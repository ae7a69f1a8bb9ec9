#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// What the nodes that stay have free. It rules out most consolidations by sums alone, and never one that would work.
class SpareRoom {
public:
    /// Neither set of nodes takes any pod.
    SpareRoom(const World& world, const std::set<cluster::NodeId>& leaving, const std::set<cluster::NodeId>& unsettled);

    /// Whether the pods of the nodes might fit on the others, and on one new node that costs less than `price`.
    bool couldTake(std::span<const cluster::NodeId> nodes, double price);

private:
    /// What each node has free of one resource, the most first, where that is any.
    using Gaps = std::vector<std::pair<std::int64_t, cluster::NodeId>>;

    /// Null if DRA may serve it.
    const Gaps* gapsOf(Name resource);
    std::int64_t mostOnNewNode(Name resource, double price) const;

    const World& m_world;
    const std::set<cluster::NodeId>& m_leaving;
    const std::set<cluster::NodeId>& m_unsettled;
    std::vector<std::pair<Name, std::optional<Gaps>>> m_gaps;
};

} // namespace stowage::controllers
