#pragma once

#include "engine/cel/runtime/context.hpp"

#include <compare>

namespace stowage::cel {

/// CEL's `==`: a bool, or an error if one of Kubernetes' own types meets something else.
Value equal(Context& context, const Value& left, const Value& right, int depth = 0);
/// Whether some item is equal to `wanted`.
bool contains(Context& context, std::span<const Value> items, const Value& wanted);
/// Orders numbers of any kind, and two bools, strings, bytes or times. NaN and other pairs are unordered.
std::partial_ordering order(const Value& left, const Value& right);

} // namespace stowage::cel
