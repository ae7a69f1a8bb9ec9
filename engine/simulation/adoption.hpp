#pragma once

#include "engine/api/object.hpp"

namespace stowage::simulation {

/// Gives each pod that has no controller to the ReplicaSet, StatefulSet or DaemonSet whose selector would adopt it.
void adoptOrphans(std::vector<api::ObjectPtr>& objects, Notices& notices);

} // namespace stowage::simulation
