#pragma once

#include "app/cli/commands.hpp"
#include "engine/manifest/reader.hpp"

namespace stowage::cli {

/// Writes it to standard error.
void complain(const Notice& notice);
/// Lists them on standard error, and gives the exit status for bad input.
int refuse(const Notices& faults);
int refuse(std::string message);
/// Reads the input, and says on standard error what it had to skip.
manifest::Read<manifest::Document> readInput(const InputFlags& input);
/// Writes to standard output, and gives the exit status.
int print(std::string_view text);

} // namespace stowage::cli
