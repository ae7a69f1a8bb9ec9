#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// The cost on the largest device that the API allows, in upstream's units. Upstream takes a size that it cannot
/// work out to be unbounded; here it counts as 1, and the limit on each evaluation does the rest.
double estimateCost(const Program& program);

} // namespace stowage::cel
