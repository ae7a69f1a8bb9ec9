#pragma once

#include "views/forms/form.hpp"
#include "views/session/engine.hpp"
#include "views/session/selection.hpp"

namespace stowage::views {

/// The manifests that there are to edit: an object's own and its companions, a pod's workload, a server's Node or else
/// its pool, the template of a claim that the run made, and for the cluster its Scenario. A queue that exists without
/// being declared has a blank one.
Objects objectsBehind(const Engine& engine, const Selection& selection);

} // namespace stowage::views
