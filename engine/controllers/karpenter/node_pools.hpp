#pragma once

#include "engine/controllers/api_server/node_groups.hpp"

/// What a Karpenter NodePool says of the nodes that it has.
namespace stowage::controllers {

using DisruptionReason = api::KarpenterNodePool::Reason;

/// As it stands now, which may not be as it stood at the launch. Null if Karpenter does not manage the node.
const api::KarpenterNodePool* currentNodePool(const World& world, const Purchase& terms);
/// Whether the node was launched from another template, or no longer meets the requirements.
bool hasDrifted(const World& world, const NodeGroup& group, const cluster::Node& node, const Purchase& terms);

/// How many of its `nodes` the budgets that hold at `time` let be disrupted at once.
int disruptionsAllowed(const api::KarpenterNodePool& nodePool, DisruptionReason reason, int nodes, Time time);
/// When the end of a scheduled budget's window next lets more be; kNever if that is not in sight.
Time nextEasing(const api::KarpenterNodePool& nodePool, DisruptionReason reason, int nodes, Time now);

} // namespace stowage::controllers
