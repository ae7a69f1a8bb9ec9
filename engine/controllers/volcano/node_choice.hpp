#pragma once

#include "engine/controllers/volcano/state.hpp"
#include "engine/placement/attempt.hpp"

namespace stowage::controllers::volcano {

/// Why no node takes a task.
struct FitFailure {
    std::string message;
    cluster::Reason cause;
};

/// Volcano's filters and scores for one task: its own test of resources, then the kernel's.
class NodeChoice {
public:
    NodeChoice(World& world, State& state, const Job& job, const Task& task);

    placement::Attempt& attempt() { return m_attempt; }
    /// The best node of a HyperNode; not set if none will do. `anchor` is where the task's peers are so far.
    cluster::NodeId choose(int branch, int anchor);
    FitFailure diagnose(int branch);
    /// The highest score first.
    void sort(std::vector<cluster::NodeId>& nodes);

private:
    bool hasRoom(cluster::NodeId node) const;
    std::vector<cluster::NodeId> findFeasible(int branch);
    std::vector<double> ownScores(std::span<const cluster::NodeId> nodes, int anchor) const;

    World& m_world;
    State& m_state;
    const Job& m_job;
    const Task& m_task;
    const Resources& m_request;
    placement::Attempt m_attempt;
};

/// How full the nodes would be with the request, from 0 to 1, over the resources that it asks for and that have a
/// weight.
double fullnessOf(const State& state, const api::VolcanoConfig::Packing& packing,
                  std::span<const cluster::NodeId> nodes, const Resources& request);

} // namespace stowage::controllers::volcano
