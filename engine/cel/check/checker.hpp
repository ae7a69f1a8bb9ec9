#pragma once

#include "engine/cel/selector.hpp"
#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// Gives each node its type, each variable its slot and each call its overloads. Throws SourceError.
void checkTypes(Program& program, Dialect dialect);

} // namespace stowage::cel
