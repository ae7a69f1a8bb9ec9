#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// The cost on the largest device that the API allows, as the API server of Kubernetes 1.`minor` works it out. A size
/// that it cannot work out is unbounded. Runs after types are checked and before literals are folded.
double estimateCost(const Program& program, int minor);

} // namespace stowage::cel
