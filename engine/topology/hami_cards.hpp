#pragma once

#include "engine/api/node_pool.hpp"
#include "engine/topology/card_sharing.hpp"

/// The annotation in which HAMi's device plugin registers a node's NVIDIA GPUs.
namespace stowage::topology {

/// From either form. Empty if it has no such annotation, or one that cannot be read.
std::vector<SharedCard> hamiCardsOf(const api::Node& node);
/// The resource that counts the places on those cards, which can be renamed. Empty if the node offers none.
Name hamiCountOn(const api::Node& node);
/// The annotation of a new node that is like `model`: its cards are healthy, and have ids of their own.
Name hamiCardsLike(const api::Node& model, Name nodeName);
/// Has a node offer the machine's GPUs as the plugin would.
Result<void> publishHamiCards(const api::Machine& machine, const api::NodePool::Hami& hami, api::Node& node);

} // namespace stowage::topology
