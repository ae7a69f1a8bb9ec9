#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// Refuses mixed collections, bad regular expressions, bad format strings and conversions that can only fail. Works
/// out ahead of time what needs no device. Runs after types are checked, and throws SourceError.
void prepareLiterals(Program& program);

} // namespace stowage::cel
