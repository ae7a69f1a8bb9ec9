#pragma once

#include "engine/cel/runtime/context.hpp"
#include "engine/core/result.hpp"

#include <vector>

namespace stowage::cel {

/// `text.format(args)`, as version 2 of upstream's strings library has it.
Result<std::string> formatText(Context& context, std::string_view text, std::span<const Value> args);
/// The kind of an argument, then those of everything that is written inside it.
using FormatArgument = std::vector<Kind>;
/// Why `text` cannot take arguments of these kinds; empty if it can.
std::string formatProblem(std::string_view text, std::span<const FormatArgument> args);

} // namespace stowage::cel
