#pragma once

#include "engine/controllers/volcano/own_rules.hpp"
#include "engine/controllers/volcano/task_notes.hpp"
#include "engine/placement/attempt.hpp"

namespace stowage::controllers::volcano {

/// A node that has refused one task of a role is not asked about the next, though it might take it by then.
using FailedNodes = std::map<cluster::NodeId, cluster::Verdict>;

/// Volcano's filters and scores for one task: its own test of resources, then the kernel's.
class NodeChoice {
public:
    NodeChoice(World& world, State& state, const Job& job, const Task& task, FailedNodes* failed = nullptr);

    placement::Attempt& attempt() { return m_attempt; }
    /// The best node of a HyperNode; not set if none will do. `anchor` is where the task's peers are so far.
    cluster::NodeId choose(int branch, int anchor);
    FitFailure diagnose(int branch);
    /// Whatever its room.
    bool passes(cluster::NodeId node);
    /// A reason from each filter that fails, up to the first that no eviction could mend.
    cluster::Verdict verdictOn(cluster::NodeId node);
    /// The highest score first.
    void sort(std::vector<cluster::NodeId>& nodes);

private:
    bool hasRoom(cluster::NodeId node) const;
    cluster::Verdict verdictOfPredicates(cluster::NodeId node);
    bool passesPredicates(cluster::NodeId node);
    void hideForgotten(cluster::NodeId node, cluster::Transaction& trial) const;
    void hideFromScorers(cluster::Transaction& trial) const;
    std::vector<cluster::NodeId> findFeasible(int branch);
    std::vector<double> ownScores(std::span<const cluster::NodeId> nodes, int anchor) const;

    World& m_world;
    State& m_state;
    const Job& m_job;
    const Task& m_task;
    const Resources& m_request;
    placement::Attempt m_attempt;
    std::optional<OwnRules> m_ownRules;
    FailedNodes* m_failed;
};

/// How full the nodes of a HyperNode would be with the request, from 0 to 1, over the resources that it asks for and
/// that have a weight.
double fullnessOf(const State& state, const api::VolcanoConfig::Packing& packing,
                  std::span<const cluster::NodeId> nodes, const Resources& request);

} // namespace stowage::controllers::volcano
