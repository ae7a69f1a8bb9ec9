#pragma once

#include "engine/controllers/workloads/reconciler.hpp"

namespace stowage::controllers {

/// Makes or updates the PodGroup that a Job gets under WorkloadWithJob. Gives the spec for its pods, which names that
/// group; null if the Job gets none.
std::shared_ptr<const api::PodSpec> provideGroup(Client& client, const api::Job& job);

/// The controller of the `workload.k8s.io` PodGroup that articles print.
std::unique_ptr<Reconciler> makeArticleGroupReconciler();

} // namespace stowage::controllers
