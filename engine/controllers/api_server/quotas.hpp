#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

// Each gives upstream's words if a ResourceQuota refuses one more such object.

std::optional<std::string> checkPodQuotas(const World& world, Name ns, const api::PodSpec& spec,
                                          const cluster::PodShape& shape);
std::optional<std::string> checkClaimQuotas(const World& world, Name ns, const api::ClaimSpec& spec);

} // namespace stowage::controllers
