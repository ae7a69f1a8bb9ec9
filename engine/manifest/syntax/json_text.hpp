#pragma once

#include "engine/core/json_writer.hpp"
#include "engine/manifest/syntax/value.hpp"

namespace stowage::manifest {

/// A number keeps its spelling if JSON has that.
void writeValue(JsonWriter& json, const Value& value);
/// On one line.
std::string toJson(const Value& value);
/// Null if it is not one JSON value. Lists of objects come whole, whatever their size.
Value fromJson(std::string text);

} // namespace stowage::manifest
