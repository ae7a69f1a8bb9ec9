#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stowage::cel {

constexpr std::int64_t kNanosPerSecond = 1'000'000'000;

/// What a clock and a calendar show.
struct WallClock {
    std::chrono::year_month_day date;
    std::chrono::hh_mm_ss<std::chrono::seconds> time;
};

/// The value of a timestamp.
struct Instant {
    static constexpr std::int64_t kFirstSecond = -62'135'596'800;
    static constexpr std::int64_t kLastSecond = 253'402'300'799;

    std::int64_t seconds = 0; ///< Since 1970.
    std::int32_t nanos = 0;
    std::int32_t offset = 0; ///< Seconds east of UTC, as written. Only spelling uses it.

    __int128_t totalNanos() const { return __int128_t{seconds} * kNanosPerSecond + nanos; }
    /// Whether it is in the years 1 to 9999.
    bool isInRange() const { return seconds >= kFirstSecond && seconds <= kLastSecond; }
    WallClock at(std::int64_t secondsEast) const;
};

/// RFC 3339, with the liberties that Go allows.
std::optional<Instant> readInstant(std::string_view text);
std::string spellInstant(const Instant& instant);

/// Nanoseconds, from Go's notation: `1h30m`, `-.5s`.
std::optional<std::int64_t> readDuration(std::string_view text);
/// In seconds: `5400s`.
std::string spellDuration(std::int64_t nanos);

} // namespace stowage::cel
