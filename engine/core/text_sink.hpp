#pragma once

#include <functional>
#include <string_view>

namespace stowage {

/// Takes the next part of a text. False if it wants no more.
using TextSink = std::function<bool(std::string_view)>;

} // namespace stowage
