#pragma once

#include "engine/controllers/world.hpp"
#include "engine/placement/kernel.hpp"

/// What can be said of a waiting pod whose scheduler is not modelled.
namespace stowage::simulation {

/// Holds such pods to the ordinary filters, each by itself, on the cluster as it stands.
class Reader {
public:
    explicit Reader(const controllers::World& world) : m_world(world), m_scratch(world.cluster) {}

    /// Null if some node would take it. It lives as long as the Reader.
    cluster::ConditionPtr misfitOf(cluster::PodId id);

private:
    /// With the pod itself where its claims or its volumes could set it apart.
    using Key = std::tuple<const cluster::PodShape*, Name, api::Labels, cluster::PodId>;

    const controllers::World& m_world;
    cluster::Cluster m_scratch;
    placement::Kernel m_kernel;
    std::map<Key, cluster::ConditionPtr> m_misfits;
};

/// A recorded message with `…` for the pod's own names and ids, and with its figures marked, so that what a scheduler
/// says of many pods is one cause.
cluster::Sentence gistOf(std::string_view message, const cluster::Cluster& cluster, const cluster::Pod& pod);

} // namespace stowage::simulation
