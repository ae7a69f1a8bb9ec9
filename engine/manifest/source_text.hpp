#pragma once

#include "engine/core/result.hpp"

#include <string>

namespace stowage::manifest {

/// The bytes of a file, or of standard input for `-`.
Result<std::string> readBytes(const std::string& path);
/// Undoes what saving and sending do to a text: gzip, UTF-16, a byte-order mark, Windows line ends.
Result<std::string> normaliseText(std::string bytes);

} // namespace stowage::manifest
