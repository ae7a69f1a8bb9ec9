#pragma once

#include "engine/core/result.hpp"

#include <string>
#include <string_view>

namespace stowage::cel {

/// The 4 or 16 bytes of an IP address, whose zone is dropped. An error is worded as Go's is.
Result<std::string> readAddress(std::string_view text);
/// In the form of RFC 5952.
std::string spellAddress(std::string_view bytes);

} // namespace stowage::cel
