#pragma once

#include <cstddef>
#include <cstdint>

namespace stowage::cel {

// The API server's limits.
constexpr std::size_t kMostExpressionBytes = 10 * 1024;
constexpr int kMostDepth = 250;
constexpr std::uint64_t kMostCost = 1'000'000;

/// Bytes allocated plus elements visited in one evaluation. Upstream's cost leaves some growth uncounted, such as
/// a list that is doubled again and again.
constexpr std::uint64_t kMostWork = 32 * 1024 * 1024;
/// Parts of types visited in one compilation. Types can double in size with each `cel.bind`.
constexpr int kMostTypeSteps = 500'000;

} // namespace stowage::cel
