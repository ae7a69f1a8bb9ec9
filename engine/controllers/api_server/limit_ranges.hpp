#pragma once

#include "engine/api/pod.hpp"
#include "engine/api/policy.hpp"

namespace stowage::controllers {

void applyDefaults(const std::vector<const api::LimitRange*>& ranges, api::PodSpec& spec);
/// Upstream's words for what the pod breaks, if it breaks anything.
std::optional<std::string> checkLimits(const std::vector<const api::LimitRange*>& ranges, const api::PodSpec& spec);

} // namespace stowage::controllers
