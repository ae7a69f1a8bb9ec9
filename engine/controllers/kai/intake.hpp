#pragma once

#include "engine/controllers/kai/grouper.hpp"
#include "engine/controllers/kai/setup.hpp"

namespace stowage::controllers::kai {

/// Keeps KAI's books up to date with the cluster, and plays its pod-grouper.
class Intake {
public:
    /// Whether the change calls for a cycle.
    bool observe(State& state, const World& world, const Change& change);
    /// For a pod to which a cycle has given a seat that the cluster may not have.
    void readAgain(cluster::PodId pod) { m_pods.push_back(pod); }
    /// Gives the jobs that have changed, in order.
    std::vector<JobId> catchUp(State& state, World& world);
    /// Whether the queues were made anew in that.
    bool hasSetUp() const { return m_hasSetUp; }

private:
    /// What a group is found by, once one pod of it is known.
    using OwnerKey = std::pair<api::ObjectKey, Name>;
    struct OwnerHash {
        std::size_t operator()(const OwnerKey& key) const {
            return std::hash<api::ObjectKey>()(key.first) + key.second.hash();
        }
    };

    Job& jobNamed(State& state, World& world, api::NamespacedName name);
    void setSpec(State& state, World& world, Job& job, std::shared_ptr<const api::kai::PodGroup> spec);
    void takeGroup(State& state, World& world, api::NamespacedName name);
    Job& jobOf(State& state, World& world, const cluster::Pod& pod, bool hasChanged);
    void join(State& state, World& world, cluster::Pod& pod, bool hasChanged);
    void setUp(State& state, World& world);

    Setup m_setup;
    std::vector<cluster::PodId> m_pods;
    std::set<cluster::PodId> m_updated;
    std::set<cluster::WorkloadId> m_owners;
    std::set<api::NamespacedName> m_groups;
    std::set<JobId> m_toReload;
    SharedMap<OwnerKey, Name, OwnerHash> m_recordedGroups;
    bool m_needsSetUp = true;
    bool m_hasSetUp = false;
};

} // namespace stowage::controllers::kai
