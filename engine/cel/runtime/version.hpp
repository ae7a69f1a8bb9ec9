#pragma once

#include "engine/core/result.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace stowage::cel {

/// Why `text` is no strict semantic version, in upstream's words; empty if it is one.
std::string versionProblem(std::string_view text);
/// Drops a leading `v` and leading zeros, and fills in a missing minor or patch number.
Result<std::string> normalizeVersion(std::string_view text);
/// The major (0), minor (1) or patch (2) number.
std::uint64_t versionNumber(std::string_view version, int position);
/// -1, 0 or 1, by precedence. Build metadata does not count.
int compareVersions(std::string_view left, std::string_view right);

} // namespace stowage::cel
