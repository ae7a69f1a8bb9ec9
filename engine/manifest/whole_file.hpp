#pragma once

#include "engine/core/result.hpp"

#include <string>

namespace stowage::manifest {

/// Writes beside the file and then renames, so that a failure leaves what was there. A name that ends in `.gz` is
/// gzipped. Only its owner may read a new file.
Result<void> writeWholeFile(const std::string& path, std::string_view text);

} // namespace stowage::manifest
