#pragma once

#include "engine/core/result.hpp"

#include <functional>
#include <string>

namespace stowage::manifest {

/// Takes the next part of a text. False if it wants no more.
using TextSink = std::function<bool(std::string_view)>;

/// Who may read a new file. One that is replaced keeps its permissions.
enum class Readers : std::uint8_t { Owner, Usual };

/// Writes beside the file and then renames, so that a failure leaves what was there. A name that ends in `.gz` is
/// gzipped.
Result<void> writeWholeFile(const std::string& path, std::string_view text, Readers readers = Readers::Owner);
/// The same, of what `print` hands to its sink. If that gives false, nothing is written.
Result<void> printWholeFile(const std::string& path, const std::function<bool(const TextSink&)>& print,
                            Readers readers);

} // namespace stowage::manifest
