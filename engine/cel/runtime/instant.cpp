#include "engine/cel/runtime/instant.hpp"

#include "engine/cel/runtime/characters.hpp"

#include <array>
#include <limits>

#include <fmt/format.h>
#include <re2/re2.h>

namespace stowage::cel {
namespace {

std::optional<std::int64_t> nanosIn(std::string_view unit) {
    if (unit == "ns") return 1;
    if (unit == "us" || unit == "\u00b5s" || unit == "\u03bcs") return 1'000;
    if (unit == "ms") return 1'000'000;
    if (unit == "s") return kNanosPerSecond;
    if (unit == "m") return 60 * kNanosPerSecond;
    if (unit == "h") return 3600 * kNanosPerSecond;
    return std::nullopt;
}

/// The nanoseconds in the digits after the point. Go works them out in floating point.
std::int64_t fractionOf(std::int64_t unit, std::string digits) {
    constexpr std::size_t kMostDigits = 18;
    if (digits.size() > kMostDigits) digits.resize(kMostDigits);
    double scale = 1;
    for (std::size_t i = 0; i < digits.size(); ++i) scale *= 10;
    const auto numerator = static_cast<double>(parseWhole<std::int64_t>(digits).value_or(0));
    return static_cast<std::int64_t>(numerator * (static_cast<double>(unit) / scale));
}

} // namespace

WallClock Instant::at(std::int64_t secondsEast) const {
    const std::chrono::sys_seconds local{std::chrono::seconds(seconds + secondsEast)};
    const auto midnight = std::chrono::floor<std::chrono::days>(local);
    return {midnight, std::chrono::hh_mm_ss(local - midnight)};
}

std::optional<Instant> readInstant(std::string_view text) {
    static const RE2 kShape(R"((\d{4})-(\d\d)-(\d\d)T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?)"
                            R"((Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60)))");
    int year = 0, hour = 0, minute = 0, second = 0;
    unsigned month = 0, day = 0;
    std::string fraction, zone;
    if (!RE2::FullMatch({text.data(), text.size()}, kShape, &year, &month, &day, &hour, &minute, &second, &fraction,
                        &zone))
        return std::nullopt;
    const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
    if (!date.ok()) return std::nullopt;
    int offset = zone == "Z" ? 0 : *parseWhole<int>(zone.substr(1, 2)) * 3600 + *parseWhole<int>(zone.substr(4)) * 60;
    if (zone.starts_with('-')) offset = -offset;
    fraction.resize(9, '0');
    const std::chrono::seconds midnight = std::chrono::sys_days(date).time_since_epoch();
    return Instant{midnight.count() + (hour * 3600 + minute * 60 + second - offset), *parseWhole<int>(fraction),
                   offset};
}

std::string spellInstant(const Instant& instant) {
    const auto [date, time] = instant.at(instant.offset);
    std::string fraction = fmt::format(".{:09}", instant.nanos);
    fraction.erase(fraction.find_last_not_of(".0") + 1);
    const int minutes = std::abs(instant.offset) / 60;
    const std::string zone =
        minutes == 0 ? "Z" : fmt::format("{}{:02}:{:02}", instant.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}{}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, time.hours().count(), time.minutes().count(), time.seconds().count(),
                       fraction, zone);
}

std::optional<std::int64_t> readDuration(std::string_view text) {
    static const RE2 kTerm(R"((\d*)\.?(\d*)([^\d.]+))");
    const bool isNegative = text.starts_with('-');
    if (isNegative || text.starts_with('+')) text.remove_prefix(1);
    if (text == "0") return 0;
    if (text.empty()) return std::nullopt;
    const __int128_t most = __int128_t{std::numeric_limits<std::int64_t>::max()} + (isNegative ? 1 : 0);
    __int128_t total = 0;
    std::string whole, fraction, unitName;
    for (re2::StringPiece rest(text.data(), text.size()); !rest.empty();) {
        if (!RE2::Consume(&rest, kTerm, &whole, &fraction, &unitName) || (whole.empty() && fraction.empty()))
            return std::nullopt;
        const auto unit = nanosIn(unitName);
        const auto count = parseWhole<std::uint64_t>("0" + whole);
        if (!unit || !count) return std::nullopt;
        total += __int128_t{*count} * *unit + fractionOf(*unit, fraction);
        if (total > most) return std::nullopt;
    }
    return static_cast<std::int64_t>(isNegative ? -total : total);
}

std::string spellDuration(std::int64_t nanos) {
    const std::int64_t whole = nanos / kNanosPerSecond;
    const double seconds = static_cast<double>(whole) + static_cast<double>(nanos % kNanosPerSecond) / 1e9;
    std::array<char, 48> buffer{};
    char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), seconds, std::chars_format::fixed).ptr;
    return std::string(buffer.data(), end) + "s";
}

} // namespace stowage::cel
