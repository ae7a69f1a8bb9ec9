#pragma once

#include "engine/controllers/volcano/job_cache.hpp"

namespace stowage::controllers::volcano {

/// Turns what happens in the cluster into jobs and queues: the work of Volcano's webhooks, controllers and informers.
class Intake {
public:
    /// Notes a change. Gives whether the next session could find anything different for it.
    bool observe(State& state, JobCache& cache, const World& world, const Change& change);
    /// Takes in what has been noted; false if there was nothing.
    bool act(State& state, JobCache& cache, World& world);

private:
    bool observePod(State& state, JobCache& cache, const World& world, const Change& change);
    bool observeObject(State& state, JobCache& cache, const Change& change);
    bool observeWorkload(State& state, const World& world, const Change& change);

    void takeGroup(State& state, World& world, const std::shared_ptr<const api::VolcanoPodGroup>& object, bool exists);
    void takeVolcanoJob(State& state, World& world, cluster::WorkloadId id, const api::ObjectPtr& former);
    void renewGroup(State& state, World& world, JobId id);
    void takePod(State& state, World& world, cluster::PodId id);
    JobId jobFor(State& state, World& world, const cluster::Pod& pod);
    Job& jobNamed(State& state, World& world, api::NamespacedName name);
    void retireIfDone(State& state, JobCache& cache, World& world, JobId id);

    std::vector<std::pair<api::ObjectPtr, bool>> m_objects; ///< Queues and PodGroups, and whether each still exists.
    std::vector<std::pair<cluster::WorkloadId, api::ObjectPtr>>
        m_volcanoJobs; ///< Each with its version before, if any.
    std::vector<cluster::PodId> m_pods;
    std::set<JobId> m_mayBeDone;
    std::set<JobId> m_restarted;

    // These three are by the index of an id.
    std::unordered_map<int, JobId> m_jobOfGroup;
    std::unordered_map<int, JobId> m_jobOfOwner;
    /// The version of each Volcano Job that has been taken in.
    std::unordered_map<int, api::ObjectPtr> m_takenJobs;
    /// By the name of the Volcano Job that owns it.
    std::map<api::NamespacedName, std::shared_ptr<const api::VolcanoPodGroup>> m_recordedGroups;
};

} // namespace stowage::controllers::volcano
