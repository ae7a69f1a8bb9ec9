#pragma once

#include "engine/cel/runtime/context.hpp"

namespace stowage::cel {

/// A list of `items` in the order of `keys`, of which there are as many; or an error.
Value sortByKeys(Context& context, std::span<const Value> items, std::span<const Value> keys);

} // namespace stowage::cel
