#pragma once

#include "engine/api/pod.hpp"

namespace stowage::api {

/// The most that the containers need at any one time. `fallback` stands in for what a container leaves out.
ResourceList containerTotal(const PodSpec& spec, ResourceList ResourceRequirements::*which,
                            const ResourceList& fallback = {});
/// With pod-level resources and overhead: what the scheduler and a quota count.
ResourceList podRequests(const PodSpec& spec, const ResourceList& fallback = {});
ResourceList podLimits(const PodSpec& spec);

} // namespace stowage::api
