#pragma once

#include "engine/cel/runtime/context.hpp"
#include "engine/core/result.hpp"

namespace stowage::cel {

/// `text.format(args)`, as version 2 of upstream's strings library has it.
Result<std::string> formatText(Context& context, std::string_view text, std::span<const Value> args);
/// Why `text` cannot take arguments of these kinds; empty if it can.
std::string formatProblem(std::string_view text, std::span<const Kind> args);

} // namespace stowage::cel
