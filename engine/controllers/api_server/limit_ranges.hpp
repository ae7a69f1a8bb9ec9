#pragma once

#include "engine/api/pod.hpp"
#include "engine/api/policy.hpp"
#include "engine/controllers/api_server/admission.hpp"

namespace stowage::controllers {

void applyDefaults(const std::vector<const api::LimitRange*>& ranges, api::PodSpec& spec);
/// Set if the pod breaks anything.
std::optional<Denial> checkLimits(const std::vector<const api::LimitRange*>& ranges, const api::PodSpec& spec);

} // namespace stowage::controllers
