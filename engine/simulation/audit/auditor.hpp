#pragma once

#include "engine/cluster/node_facts.hpp"
#include "engine/controllers/scaling/look.hpp"
#include "engine/simulation/disagreement.hpp"

namespace stowage::simulation {

/// Brings the words of a waiting pod up to date.
using Reword = std::function<void(cluster::PodId)>;

/// What the checks remember from one instant to the next.
struct AuditNotes {
    cluster::NodeFacts<bool> seemsFull; ///< To the Cluster Autoscaler, though it is not.
    int nodesThatSeemFull = 0;
    std::set<cluster::WorkloadId> withheld; ///< A queue keeps them from having pods.
    std::set<cluster::WorkloadId> spreadOverZones;
    std::map<cluster::WorkloadId, cluster::PodId> rejected; ///< With the last pod that a kubelet turned away.
    std::map<api::NamespacedName, controllers::ScalingLook::ShortOrder> shortOrders;
};

/// Finds where the components of a run disagree, and keeps count of what each disagreement costs. It changes nothing,
/// and does its work only when the autoscaler has done its own.
class Auditor {
public:
    void observe(const controllers::World& world, const controllers::Change& change);
    /// At the end of an instant.
    void sample(const controllers::World& world, const Reword& reword);
    /// In order of their beginning.
    std::vector<Disagreement> findings(Time now) const;

private:
    using Key = std::tuple<Disagreement::Kind, api::ObjectKey, Name>;

    struct Entry {
        Disagreement finding;
        Time countedTo{0};

        Disagreement at(Time now) const;
    };

    /// Opens those that are `seen`, and ends those of `open` that are not.
    void reconcile(std::vector<Disagreement> seen, std::set<Key>& open, Time now);

    AuditNotes m_notes;
    std::shared_ptr<const controllers::ScalingLook> m_look;
    bool m_workloadsChanged = false;
    std::map<Key, std::shared_ptr<const Entry>> m_entries;
    std::set<Key> m_openByLook;
    std::set<Key> m_openByWorkload;
};

} // namespace stowage::simulation
