#pragma once

#include "engine/controllers/world.hpp"

#include <deque>

namespace stowage::controllers {

/// The work that outlives a pod (`stowage/checkpoint-interval`), and the work that does not.
class Checkpoints {
public:
    /// Counts what a pod that is going had done since its last checkpoint. A lockstep job goes back to that checkpoint
    /// as one: the pods whose progress this changed are returned.
    std::vector<cluster::PodId> loseWork(World& world, cluster::PodId pod);
    /// Starts a pod where the one that it replaces left off, less `stowage/restart-time`.
    void resume(cluster::Pod& pod);

private:
    /// Takes the pod back to its last checkpoint, and gives that.
    Duration rollBack(World& world, cluster::Pod& pod);

    std::map<cluster::PodId, double> m_gpus; ///< Of the pods that have gone back once, and so are likely to again.
    /// By outermost workload. A lockstep job has one entry, which all its pods share; another has one a lost pod.
    std::map<cluster::WorkloadId, std::deque<Duration>> m_saved;
};

} // namespace stowage::controllers
