#pragma once

#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/admission.hpp"

namespace stowage::controllers {

// Each says why, if a ResourceQuota refuses one more such object.

std::optional<Denial> checkPodQuotas(const World& world, Name ns, const api::PodSpec& spec,
                                     const cluster::PodShape& shape);
std::optional<Denial> checkClaimQuotas(const World& world, Name ns, const api::ClaimSpec& spec);

/// The same for any amounts, which need not be within the quota's scopes.
std::optional<Denial> checkQuotaRoom(const World& world, const api::ResourceQuota& quota,
                                     const api::ResourceList& wanted);

/// The outermost workload of each pod that counts against what is lacking.
std::vector<cluster::WorkloadId> holdersOfResourceQuota(const cluster::Cluster& cluster,
                                                        const cluster::QuotaShort& shortage);

} // namespace stowage::controllers
