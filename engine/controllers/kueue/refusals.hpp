#pragma once

#include "engine/controllers/kueue/flavors.hpp"

/// What the Workloads in a queue are told of why they wait.
namespace stowage::controllers::kueue {

/// It is `former` if the words are the same.
cluster::ConditionPtr explainRefusal(const Queue& queue, const Proposal& head, const cluster::ConditionPtr& former);
/// Gives the cause of their `why` to the newcomers, and if it is news to the others. Each keeps its message.
void informPeers(State& state, World& world, WaitingLine::Peers& peers, bool isNews);
/// Tells those that were passed over what a cycle would have. It must come before anything else is done to them.
void tellWhatIsOwed(State& state, World& world, WaitingLine::Peers& peers);
void tellAllThatIsOwed(State& state, World& world);

} // namespace stowage::controllers::kueue
