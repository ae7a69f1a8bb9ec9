#pragma once

#include <string_view>

namespace stowage::manifest {

/// The `resourceVersion` of a recorded object. An API server cannot parse it, and so refuses the update.
inline constexpr std::string_view kNotForApply = "recorded-by-stowage-do-not-apply";

} // namespace stowage::manifest
