#pragma once

#include "engine/core/name.hpp"
#include "engine/manifest/syntax/value.hpp"

namespace stowage::manifest {

/// A Queue as KAI's chart writes its own two: no quota, no limit, and a weight of 1.
Value queueOfKaiChart(Name name);

} // namespace stowage::manifest
