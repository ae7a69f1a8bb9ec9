#pragma once

#include "engine/controllers/kueue/workload.hpp"

#include <functional>

namespace stowage::controllers::kueue {

using Warn = std::function<void(Name annotation, std::string_view what)>;

/// What a role's annotations ask of the topology. Those that Kueue would refuse get a warning, and are ignored.
TopologyRequest topologyRequestOf(const Role& role, const Warn& warn);

} // namespace stowage::controllers::kueue
