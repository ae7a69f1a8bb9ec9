#pragma once

#include "engine/controllers/api_server/purchases.hpp"
#include "engine/topology/node_factory.hpp"

/// The provider's side of a NodePool, as an autoscaler calls it.
namespace stowage::controllers {

/// On a node that an autoscaler is taking away.
inline const Name kAutoscalerTaint{"ToBeDeletedByClusterAutoscaler"}, kKarpenterTaint{"karpenter.sh/disrupted"};
/// On one that the Cluster Autoscaler finds unneeded.
inline const Name kSoftTaint{"DeletionCandidateOfClusterAutoscaler"};

Name nodeNameOf(Name pool, int ordinal);
/// The pool that delivered the node; null for a node of the input.
const NodeGroup* groupOf(const World& world, const cluster::Node& node);
const Purchase* purchaseOf(const World& world, const cluster::Node& node);
/// Whether the node is on order, or Ready but without its devices.
bool isStillComing(const NodeGroup& group, Name node);
/// Strikes a node that has gone, or an order that is cancelled, from the pool's books.
void forgetNode(NodeGroup& group, int ordinal);

/// Saves each Ordinals from reading the nodes that there have been so far.
void noteSpentOrdinals(const World& world, NodeGroup& group);

/// Hands out the ordinals that a pool has never used. An ordinal settles a node's zone and rack.
class Ordinals {
public:
    Ordinals(const World& world, const NodeGroup& group);

    /// Indexes into the pool's zones, emptiest first. A pool with no zones has one.
    std::vector<std::size_t> zones() const;
    const std::vector<int>& zoneSizes() const { return m_sizes; }
    int peek(std::size_t zone) const;
    int take(std::size_t zone);

private:
    const api::NodePool* m_pool;
    std::vector<int> m_sizes;
    mutable NodeGroup::SpentOrdinals m_spent; ///< With those on order, and those that it has handed out.
};

/// Enters the nodes of the input that its pool adopts.
void adoptNodes(const World& world, NodeGroup& group);

/// How many more nodes the provider could deliver. No real autoscaler can ask this.
int stockOf(const NodeGroup& group, CapacityType capacity);

/// Cancels the orders that have taken `limit`. Gives the capacity type of each.
std::vector<CapacityType> cancelLateOrders(World& world, NodeGroup& group, Duration limit);
/// When the first of its orders that will not come in time reaches `limit`.
Time firstOverdueAt(const NodeGroup& group, Duration limit);

struct NodeOrder {
    int ordinal = 0;
    PurchasePtr terms; ///< Null for the pool's usual ones.
    std::vector<cluster::WorkloadId> boughtFor;
    Purchase::Motive motive = Purchase::Motive::Demand;
};

/// Gives how many the provider will deliver: as many as it has, or for an atomic order that it cannot fill, none.
int orderNodes(World& world, Name pool, const std::vector<NodeOrder>& orders, bool atomic);

} // namespace stowage::controllers
