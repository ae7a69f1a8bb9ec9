#pragma once

#include "engine/analysis/explain/draft.hpp"
#include "engine/analysis/explain/rerun.hpp"

/// How a fix is made on a cluster that is running, where not everything can be updated, and some things not by kubectl.
namespace stowage::analysis {

struct Procedure {
    struct Entry : ObjectChange {
        /// Set if it has to be deleted and created again: `spec.template is immutable`.
        std::string whyRecreated;

        bool isCreated() const { return before.isNull(); }
        bool isRecreated() const { return !whyRecreated.empty(); }
    };

    /// Without those that a controller would make of its own accord.
    std::vector<Entry> entries;
    /// Waiting pods that have to be deleted, so that their controller makes them anew.
    std::vector<cluster::PodId> replacedPods;
    /// Workloads whose pods are changed, while their template is not.
    std::vector<api::ObjectKey> bypassed;
    /// Among the entries. It has to be submitted again.
    std::optional<api::ObjectKey> refused;

    std::set<int> partsThatBuyNodes() const;
};

/// `cluster` is the one in which the goal waits.
Procedure procedureOf(const Draft& draft, const cluster::Cluster& cluster, const Goal& goal);

/// What the input is rerun with. A snapshot's own objects change at `at`, by its timeline; any others hold from the
/// start.
std::vector<Value> objectsOf(const Draft& draft, const Procedure& procedure, const cluster::Cluster& cluster, Time at);

/// Adds the workloads that the procedure recreates or restarts, where the rerun has not shown that.
void addUpheaval(std::vector<Disturbance>& disturbs, const Procedure& procedure, const Draft& draft,
                 const cluster::Cluster& cluster);

} // namespace stowage::analysis
