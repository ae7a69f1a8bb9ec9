#pragma once

#include "engine/controllers/world.hpp"
#include "engine/placement/scores/gpu_packing.hpp"
#include "engine/placement/victims.hpp"

namespace stowage::controllers {

inline constexpr std::string_view kNeverPreempts = "not eligible due to preemptionPolicy=Never.";
inline constexpr std::string_view kAwaitsVictims = "not eligible due to a terminating pod on the nominated node.";

/// What kube-scheduler does with one pod: filter, score and reserve, and when no node will do, PostFilter.
class PodCycle {
public:
    explicit PodCycle(bool plain) : m_kernel(plain) {}

    /// Gives the pod the best of `nodes`, within the transaction.
    Result<cluster::NodeId, placement::Diagnosis>
    place(World& world, cluster::PodId pod, std::span<const cluster::NodeId> nodes, cluster::Transaction& transaction);
    /// Frees a claim or preempts, if either would help, and gives the pod's message.
    cluster::ConditionPtr postFilter(World& world, cluster::PodId pod, const placement::Diagnosis& diagnosis);

    /// Whom the pod would preempt, and where; or why it would not.
    placement::Preemption proposePreemption(World& world, cluster::PodId pod, const placement::Diagnosis& diagnosis);

    /// Tells WhatIfGpuPacking of a pod that has been bound.
    void noteBound(const cluster::Cluster& cluster, cluster::PodId pod);
    /// In no order, the pods on nodes that started after `time`.
    std::vector<cluster::PodId> placedSince(const cluster::Cluster& cluster, Time time) const;

    placement::Kernel& kernel() { return m_kernel; }
    /// Where the next scan over nodes starts. Whoever rolls a trial back puts this back too.
    std::size_t cursor() const { return m_cursor; }
    void setCursor(std::size_t cursor) { m_cursor = cursor; }

private:
    placement::Kernel m_kernel;
    AppendLog<std::pair<Time, cluster::PodId>> m_starts;
    placement::GpuPacking m_packing;
    std::size_t m_cursor = 0;
};

/// A Pending pod's reason, for a cycle that ended with `tail` after the nodes' own reasons.
cluster::ConditionPtr explainFailure(const placement::Diagnosis& diagnosis, std::string_view tail);
/// New words for an old refusal are no news to the other components, and a pod that sleeps gets none until they are
/// read.
void tellOfRefusal(World& world, cluster::PodId pod, const cluster::ConditionPtr& why);
/// What DynamicResources says at PostFilter when it frees nothing.
std::string_view claimVerdict(const placement::Diagnosis& diagnosis);
/// Whether pods that were preempted are still leaving the node that this pod was promised.
bool hasVictimsLeaving(const cluster::Cluster& cluster, const cluster::Pod& pod);
/// Preempts them in the name of the pod's scheduler, for a `pod` or a `podgroup`.
void preemptVictims(World& world, cluster::PodId pod, std::span<const cluster::PodId> victims, std::string_view noun);
/// Nominates the pod, and withdraws the node from those of lower priority. No node withdraws the pod's own.
void promiseNode(World& world, cluster::PodId pod, cluster::NodeId node);
/// Why a quota refuses the claim that the scheduler makes for the pod's extended resources; null if none does.
cluster::ConditionPtr refusalAtBinding(const World& world, const cluster::Pod& pod, const api::ClaimSpec& spec);
/// Binds a pod that a cycle has placed; or, if a quota refuses it after all, sends it back to the queue.
void commitPod(World& world, cluster::PodId pod);

} // namespace stowage::controllers
