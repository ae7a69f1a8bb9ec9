#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// Rewrites a call in place if its name and number of arguments are those of a macro. Throws SourceError.
void expandMacro(Expr& call);

} // namespace stowage::cel
