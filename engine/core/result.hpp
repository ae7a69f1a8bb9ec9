#pragma once

#include <string>

#include <tl/expected.hpp>

namespace stowage {

/// A value, or why there is none.
template <typename T, typename Error = std::string>
using Result = tl::expected<T, Error>;

inline tl::unexpected<std::string> failure(std::string why) {
    return tl::unexpected<std::string>(std::move(why));
}

} // namespace stowage
