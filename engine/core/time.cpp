#include "engine/core/time.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace stowage {
namespace {

struct Unit {
    std::string_view suffix;
    double millis;
};
constexpr std::array<Unit, 8> kUnits{{{"d", 86'400'000},
                                      {"h", 3'600'000},
                                      {"m", 60'000},
                                      {"s", 1000},
                                      {"ms", 1},
                                      {"us", 1e-3},
                                      {"µs", 1e-3},
                                      {"ns", 1e-6}}};
constexpr double kCenturyMillis = 100 * 365.25 * 86'400'000;

/// The digits at [at, at + count), or -1.
int digitsAt(std::string_view text, std::size_t at, std::size_t count) {
    int value = -1;
    if (at + count > text.size()) return -1;
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + at + count, value);
    return error == std::errc() && end == text.data() + at + count ? value : -1;
}

} // namespace

Result<Duration> parseDuration(std::string_view text) {
    const auto refuse = [text] {
        return failure(fmt::format("\"{}\" is not a duration such as 90s, 1h30m or 2d", text));
    };
    if (text == "0") return Duration{0};
    if (text.empty()) return refuse();
    constexpr std::string_view kNumberCharacters = "0123456789.";
    double millis = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view number = rest.substr(0, rest.find_first_not_of(kNumberCharacters));
        rest.remove_prefix(number.size());
        const std::string_view suffix = rest.substr(0, rest.find_first_of(kNumberCharacters));
        rest.remove_prefix(suffix.size());

        double value = 0;
        const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
        const auto* unit = std::ranges::find(kUnits, suffix, &Unit::suffix);
        if (error != std::errc() || end != number.data() + number.size() || unit == kUnits.end()) return refuse();
        millis += value * unit->millis;
    }
    if (millis > kCenturyMillis) return failure(fmt::format("\"{}\" is longer than the limit of 100 years", text));
    return Duration{std::llround(millis)};
}

std::string formatDuration(Duration duration) {
    std::string text;
    std::int64_t rest = duration.count();
    for (const Unit& unit : kUnits) {
        const auto size = static_cast<std::int64_t>(unit.millis);
        if (size == 0 || rest < size) continue;
        text += fmt::format("{}{}", rest / size, unit.suffix);
        rest %= size;
    }
    return text.empty() ? "0s" : text;
}

Result<std::int64_t> parseTimestamp(std::string_view text) {
    using namespace std::chrono;
    const auto refuse = [text] {
        return failure(fmt::format("\"{}\" is not a time such as 2026-01-31T09:00:00Z", text));
    };
    const int hour = digitsAt(text, 11, 2), minute = digitsAt(text, 14, 2), second = digitsAt(text, 17, 2);
    const year_month_day date{year(digitsAt(text, 0, 4)), month(digitsAt(text, 5, 2)), day(digitsAt(text, 8, 2))};
    if (!date.ok() || hour < 0 || minute < 0 || second < 0) return refuse();

    std::int64_t sinceEpoch = duration_cast<seconds>(sys_days(date).time_since_epoch()).count();
    sinceEpoch += hour * 3600 + minute * 60 + second;
    const std::string_view zone = text.substr(std::min(text.find_first_not_of("0123456789.", 19), text.size()));
    if (zone == "Z" || zone == "z" || zone.empty()) return sinceEpoch;
    const int zoneHours = digitsAt(zone, 1, 2), zoneMinutes = digitsAt(zone, 4, 2);
    if ((zone[0] != '+' && zone[0] != '-') || zoneHours < 0 || zoneMinutes < 0) return refuse();
    const int offset = zoneHours * 3600 + zoneMinutes * 60;
    return zone[0] == '+' ? sinceEpoch - offset : sinceEpoch + offset;
}

} // namespace stowage
