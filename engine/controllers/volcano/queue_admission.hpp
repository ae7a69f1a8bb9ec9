#pragma once

#include "engine/controllers/volcano/queues.hpp"
#include "engine/controllers/world.hpp"

/// What Volcano's webhooks and its NamespaceQueue controller say of queues.
namespace stowage::controllers::volcano {

/// Lets in those that pass, parents first. Each that is refused gets a notice, and leaves its queue as it was.
void admitQueues(World& world, Queues& queues, std::vector<std::shared_ptr<const api::VolcanoQueue>> applied);
void deleteQueue(World& world, Queues& queues, const api::VolcanoQueue& deleted);
/// Hides the NamespaceQueues that are not Ready, and shows those that are again.
void reviewNamespaceQueues(World& world, Queues& queues);
/// Why the webhook refuses a Volcano Job for its queue; null if it does not.
cluster::ConditionPtr refusalOfJob(const Queues& queues, const api::VolcanoJob& job);
/// The same for a PodGroup.
cluster::ConditionPtr refusalOfGroup(const Queues& queues, const api::VolcanoPodGroup& group);

} // namespace stowage::controllers::volcano
