#pragma once

#include "engine/controllers/controller.hpp"
#include "engine/controllers/kube_scheduler/pod_cycle.hpp"

namespace stowage::controllers {

/// Gangs as 1.35 and the Coscheduling plugin make them: each pod takes a node by itself and holds it at Permit, until
/// its gang has a quorum or its time runs out.
class PermitRoom {
public:
    /// For a pod that has just been given room. Binds it and those that waited for it, or has it wait too.
    void admit(World& world, cluster::PodId pod);
    /// Coscheduling lets every pod of a gang go when one fails and over a tenth are still unplaced. This foresees that,
    /// and gives the reason to show them all; null if the gang may go ahead.
    cluster::ConditionPtr foreseeRejection(World& world, PodCycle& cycle, cluster::GroupId group);

    /// Something other than a timeout has changed the cluster.
    void noteProgress(Time now);
    void forget(cluster::PodId pod);
    /// Releases the pods whose time has run out. Gives false if there were none.
    bool releaseDue(World& world);
    /// A released pod comes back to the queue after a short back-off.
    cluster::PodId takeReturning(World& world);
    Time nextWake() const { return std::min(m_deadlines.next(), m_returns.next()); }

private:
    struct Wait {
        Time since{0};
        Duration limit{0};
    };

    std::map<cluster::PodId, Wait> m_waits;
    Timers<cluster::PodId> m_deadlines;
    Timers<cluster::PodId> m_returns;
    /// Rounds of timeouts that have changed nothing. After a few, more cannot help, and must not keep the run going.
    int m_idleRounds = 0;
};

} // namespace stowage::controllers
