#pragma once

#include "engine/cel/check/extent.hpp"
#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// The worst of a call's overloads, without the cost of its arguments.
Estimate estimateCall(const Expr& call, std::span<const Estimate> args, int minor);
/// Sorting `count` keys of that type.
Estimate estimateSort(double count, Kind key);

} // namespace stowage::cel
