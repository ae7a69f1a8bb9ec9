#pragma once

#include "engine/api/policy.hpp"
#include "engine/cluster/cluster.hpp"

namespace stowage::cluster {

/// How many more healthy pods a budget has than it needs. Negative when it is already broken.
int spareHealthyPods(const Cluster& cluster, const api::PodDisruptionBudget& budget);

/// The budget that makes the Eviction API refuse, or null. An unhealthy pod may go while its budget is merely met.
const api::PodDisruptionBudget* budgetAgainstEvicting(const Cluster& cluster, const Pod& pod);

/// What each PodDisruptionBudget still allows, worked out when it is first asked for.
class DisruptionAllowances {
public:
    explicit DisruptionAllowances(const Cluster& cluster) : m_cluster(&cluster) {}

    /// Works out the budgets that cover the pod, so that later trials on the cluster do not sway them.
    void prepare(const Pod& pod);
    /// Counts the pod against its budgets. Gives one that this breaks, or null.
    const api::PodDisruptionBudget* spend(const Pod& pod);

private:
    std::vector<const api::PodDisruptionBudget*> budgetsOf(const Pod& pod);

    const Cluster* m_cluster;
    std::unordered_map<const api::PodDisruptionBudget*, int> m_allowed;
};

} // namespace stowage::cluster
