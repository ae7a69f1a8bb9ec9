#pragma once

#include "engine/core/result.hpp"

#include <memory>
#include <string_view>

namespace re2 {
class RE2;
}

namespace stowage::cel {

/// An error is worded as Go's is.
Result<std::shared_ptr<const re2::RE2>> compilePattern(std::string_view text);

} // namespace stowage::cel
