#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// Builds the program's tree, at most kMostDepth high. Throws SourceError.
void parse(std::string_view source, Program& program);

} // namespace stowage::cel
