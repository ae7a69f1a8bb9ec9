#pragma once

#include "engine/cel/runtime/value.hpp"

namespace stowage::cel {

/// Applies one of `+ - * / %` to two numbers of one kind, or `+ -` to two durations.
Value calculate(char symbol, const Value& left, const Value& right);

} // namespace stowage::cel
