#pragma once

#include "engine/controllers/world.hpp"
#include "engine/placement/diagnosis.hpp"

namespace stowage::controllers {

/// What kube-scheduler does with one pod: filter, score and reserve, and when no node will do, PostFilter.
class PodCycle {
public:
    explicit PodCycle(bool plain) : m_kernel(plain) {}

    /// Gives the pod the best of `nodes`, within the transaction.
    Result<cluster::NodeId, placement::Diagnosis>
    place(World& world, cluster::PodId pod, std::span<const cluster::NodeId> nodes, cluster::Transaction& transaction);
    /// Frees a claim or preempts, if either would help, and gives the pod's message.
    cluster::ExplanationPtr postFilter(World& world, cluster::PodId pod, const placement::Diagnosis& diagnosis);

    placement::Kernel& kernel() { return m_kernel; }

private:
    std::optional<std::string> preempt(World& world, placement::Attempt& attempt,
                                       const placement::Diagnosis& diagnosis);

    placement::Kernel m_kernel;
    std::size_t m_cursor = 0;
};

/// A Pending pod's reason, for a cycle that ended with `tail` after the nodes' own reasons.
cluster::ExplanationPtr explainFailure(const placement::Diagnosis& diagnosis, std::string_view tail);
/// Binds a pod that a cycle has placed.
void commitPod(World& world, cluster::PodId pod);

} // namespace stowage::controllers
