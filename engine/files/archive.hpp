#pragma once

#include "engine/core/result.hpp"

#include <functional>
#include <string>

namespace stowage::files {

/// Whether these are the bytes of a tar or a zip file, compressed or not.
bool isArchive(std::string_view bytes);

/// Hands over each regular file that is `wanted`, by its path in the archive. Nothing is written anywhere, and links
/// are not followed: one that leads to nothing that was handed over is handed over as a fault. Fails if the archive is
/// damaged, or past a limit.
Result<void> readArchive(std::string_view bytes, const std::function<bool(const std::string&)>& wanted,
                         const std::function<void(const std::string&, Result<std::string>)>& take);

} // namespace stowage::files
