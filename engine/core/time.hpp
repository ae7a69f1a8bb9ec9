#pragma once

#include "engine/core/result.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace stowage {

using Duration = std::chrono::milliseconds;
/// Simulated time, from the start of the run.
using Time = std::chrono::milliseconds;

/// Later than any run, and still safe to add a duration to.
constexpr Time kNever{std::int64_t{1} << 60};
constexpr Duration kYear = std::chrono::days(365);
constexpr double kSecondsPerHour = 3600;

/// Go's durations (`90s`, `1h30m`, `1.5h`), plus `d`. Negative ones and those over a century are refused.
Result<Duration> parseDuration(std::string_view text);
/// The shortest spelling that parseDuration reads back: `1h30m`, `0s`, `2d500ms`.
std::string formatDuration(Duration duration);
/// An RFC 3339 timestamp, as seconds since 1970.
Result<std::int64_t> parseTimestamp(std::string_view text);

constexpr double toSeconds(Duration duration) {
    return static_cast<double>(duration.count()) / 1000;
}

} // namespace stowage
