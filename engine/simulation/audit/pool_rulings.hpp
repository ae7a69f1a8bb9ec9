#pragma once

#include "engine/controllers/scaling/sandbox.hpp"

namespace stowage::simulation {

/// Whether a new node of a pool would hold a pod. Each ruling is of the zone and the terms that come closest.
struct PoolRuling {
    const controllers::NodeGroup* group = nullptr;
    controllers::Ruling imagined; ///< The autoscaler's, of its template.
    controllers::Ruling real;     ///< The scheduler's, of the node that would come.
    bool fitsWithoutDaemons = false;
};

/// Sets each pool as the autoscaler imagines it beside the pool as it is. Making one copies the cluster twice.
class PoolJudge {
public:
    explicit PoolJudge(const controllers::World& world);

    std::vector<PoolRuling> judge(cluster::PodId pod);
    /// For a pod that a workload does not have yet.
    std::vector<PoolRuling> judgeFuturePod(const cluster::Workload& workload);
    bool hasGpus(Name pool);
    /// Whether an empty node of the pool would really hold all these pods, which run now.
    bool couldHold(Name pool, const std::vector<cluster::PodId>& pods);

private:
    struct View {
        controllers::Sandbox sandbox;
        std::map<Name, std::vector<cluster::NodeId>> samples; ///< Empty nodes, by pool.

        View(const controllers::World& world, controllers::Sandbox::Sight sight);
    };

    std::vector<PoolRuling> judge(cluster::PodId imagined, cluster::PodId real);
    bool fitsWithoutDaemons(cluster::PodId pod, Name pool);

    const controllers::World& m_world;
    View m_imagined;
    View m_real;
};

} // namespace stowage::simulation
