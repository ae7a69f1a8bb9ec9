#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// Whether an object is a claim, a pod or a workload. Those are applied after the cluster that they run on.
bool isDemand(const api::ObjectPtr& object);

/// Creates or updates, as `kubectl apply` does. Owners may come before or after what they own.
void applyObjects(World& world, const std::vector<api::ObjectPtr>& objects);
/// False if there is no such object.
bool deleteObject(World& world, const api::ObjectKey& key, bool anyGroup, bool force);

/// Adds a workload under an owner, or with none.
cluster::WorkloadId addWorkload(World& world, api::ObjectPtr object, cluster::WorkloadId owner);
/// With all that is beneath it.
void deleteWorkload(World& world, cluster::WorkloadId workload, std::string_view why);
/// Says why a workload cannot make a pod. Saying the same again leaves no new event.
void refuseWorkload(World& world, cluster::WorkloadId workload, cluster::Condition why);
inline const Name kFailedCreate("FailedCreate");

} // namespace stowage::controllers
