#pragma once

#include "engine/controllers/kube_scheduler/group_causes.hpp"
#include "engine/controllers/kube_scheduler/group_trial.hpp"

namespace stowage::controllers {

/// kube-scheduler's cycle for a group, from 1.36: binds all the members that fit or none of them, and when it binds
/// none, preempts if that would help and tells each member why it waits.
class GroupCycle {
public:
    /// The words of a gang that `maySleep` rest on nothing that earlier cycles found.
    void run(World& world, PodCycle& cycle, cluster::GroupId root, bool maySleep);

private:
    /// Where members preempt one by one, they may evict for a gang that never starts. They do it once for an instant.
    std::map<cluster::GroupId, Time> m_lastPreemptedAt;
    std::map<cluster::GroupId, OvertakingMemo> m_overtakings;
};

} // namespace stowage::controllers
