#pragma once

#include "engine/manifest/syntax/value.hpp"

namespace stowage::manifest {

/// On one line. A number keeps its spelling if JSON has that.
std::string toJson(const Value& value);
/// Null if it is not one JSON value. Lists of objects come whole, whatever their size.
Value fromJson(std::string text);

} // namespace stowage::manifest
