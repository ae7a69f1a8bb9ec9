#pragma once

#include "app/cli/command.hpp"
#include "engine/core/notice.hpp"

namespace stowage::cli {

/// Writes it to standard error.
void complain(const Notice& notice);
/// Writes the warnings among them to standard error, for a result that has no place for them.
void warn(const Notices& notices);
/// Lists them on standard error, and gives the exit status for bad input.
int refuse(const Notices& faults);
int refuse(std::string message);
/// Writes to standard output, and gives the exit status.
int print(std::string_view text);

} // namespace stowage::cli
