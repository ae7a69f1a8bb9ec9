#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// Ties the objects of one apply to their owners, whatever order they come in and whichever owners are missing.
class Owners {
public:
    Owners(World& world, const std::vector<api::ObjectPtr>& objects);

    /// Creates or updates it, after its owner.
    cluster::WorkloadId applyWorkload(const api::ObjectPtr& object);
    /// Adds it as a new workload.
    cluster::WorkloadId add(const api::ObjectPtr& object, cluster::WorkloadId owner = {});
    /// An owner that the input lacks is stood in for, so that its pods still show as one workload.
    cluster::WorkloadId ownerOf(const api::Object& object);

private:
    cluster::WorkloadId leaderWorkerSetOf(const api::Object& object);
    cluster::WorkloadId standInForReplicaSet(const api::Object& pod, const api::ObjectKey& key);

    World& m_world;
    std::unordered_map<const api::Object*, std::int64_t> m_submissions;
    std::unordered_map<api::ObjectKey, api::ObjectPtr> m_unapplied;
    std::map<cluster::WorkloadId, std::shared_ptr<api::ReplicaSet>> m_standIns;
};

} // namespace stowage::controllers
