#pragma once

#include "engine/analysis/explain/draft.hpp"

namespace stowage::analysis {

/// The first field of the change that an update cannot make: it would be refused, or would never reach a pod. Empty if
/// there is none. `isHeld` says that a queue keeps the object suspended.
std::string immutableFieldOf(const ObjectChange& change, int kubernetesMinor, bool isHeld);

} // namespace stowage::analysis
