#pragma once

#include "engine/controllers/kai/shard.hpp"
#include "engine/placement/kernel.hpp"

namespace stowage::controllers::kai {

/// One run of the actions over one shard. What it decides is carried out when it ends.
struct Cycle {
    World& world;
    Jobs& jobs;
    Shard& shard;
    placement::Kernel& kernel;
    /// Without pods whose fit rests on their neighbours, a trial need not touch the cluster.
    bool triesInCluster = true;

    struct Binding {
        cluster::PodId pod;
        std::vector<Name> cards;
    };
    struct Eviction {
        cluster::PodId pod;
        std::string message;
        bool isPreemption = true;
    };
    std::vector<Binding> bindings;
    std::vector<Eviction> evictions;
    std::vector<cluster::PodId> reseated;
    std::vector<JobId> touched;
    Time wakeAt = kNever; ///< When time alone may let it decide otherwise.

    // What it has done to the cluster only for as long as it lasts.
    std::vector<std::pair<cluster::PodId, cluster::NodeId>> formerNodes;
    std::vector<std::pair<cluster::ClaimId, std::shared_ptr<const cluster::Allocation>>> formerAllocations;

    cluster::Cluster& cluster() const { return world.cluster; }
    bool isPlain() const { return world.settings.plain; }
    void wakeBy(Time time) { wakeAt = std::min(wakeAt, time); }
    /// Takes that back.
    void withdrawPromises();
};

} // namespace stowage::controllers::kai
