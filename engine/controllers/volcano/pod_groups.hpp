#pragma once

#include "engine/api/volcano.hpp"
#include "engine/controllers/world.hpp"

/// The PodGroups that Volcano's controllers make for those who bring none.
namespace stowage::controllers::volcano {

/// Upstream's names end in a UID. This one starts with the workload's place in the input, which so settles ties.
Name groupNameFor(const cluster::Cluster& cluster, std::string_view prefix, cluster::WorkloadId owner);
std::shared_ptr<api::VolcanoPodGroup> groupOfJob(const cluster::Cluster& cluster, const api::VolcanoJob& job,
                                                 Name name);
/// One for all the pods of its owner, or for a bare pod.
std::shared_ptr<api::VolcanoPodGroup> groupOfPod(World& world, const cluster::Pod& pod, Name name);

} // namespace stowage::controllers::volcano
