#pragma once

#include "engine/controllers/world.hpp"
#include "engine/topology/node_factory.hpp"

/// The provider's side of a NodePool, as an autoscaler calls it.
namespace stowage::controllers {

Name nodeNameOf(Name pool, int ordinal);
/// The pool that delivered the node; null for a node of the input.
const NodeGroup* groupOf(const World& world, const cluster::Node& node);

/// Hands out the ordinals that a pool has never used. An ordinal settles a node's zone and rack.
class Ordinals {
public:
    Ordinals(const World& world, const NodeGroup& group);

    /// Indexes into the pool's zones, emptiest first. A pool with no zones has one.
    std::vector<std::size_t> zones() const;
    int peek(std::size_t zone) const;
    int take(std::size_t zone);

private:
    std::size_t zoneOf(int ordinal) const;

    const api::NodePool* m_pool;
    std::set<int> m_used;
    std::vector<int> m_sizes;
    mutable std::vector<int> m_lowestFree;
};

/// How many more nodes the provider could deliver. No real autoscaler can ask this.
int stockOf(const NodeGroup& group);
/// Gives how many the provider will deliver: as many as it has, or for an atomic order that it cannot fill, none.
int orderNodes(World& world, Name pool, const std::vector<int>& ordinals, bool atomic);

} // namespace stowage::controllers
