#include "engine/core/text.hpp"
#include "engine/manifest/traces/cells.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <array>
#include <chrono>

#include <re2/re2.h>

namespace stowage::manifest::traces {
namespace {

/// The three parts of a date as they were written, and what follows them.
struct WrittenDate {
    std::array<std::string, 3> parts;
    std::string separator;
    std::string clock;
};

std::optional<WrittenDate> splitDate(std::string_view text) {
    static const RE2 kNumeric(R"((\d{4}|\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d?)(?:(?:T|,? +)(.*))?)");
    static const RE2 kNamed(R"((?:\pL{3},? )?(\d\d?|\pL+)([-/. ]+)(\d\d?|\pL+)[-/., ]+(\d{4}|\d\d)(?:,? +(.*))?)");
    WrittenDate date;
    if (text.size() < 6 || text.find_first_of("-/. ") == std::string_view::npos) return std::nullopt;
    for (const RE2* form : {&kNumeric, &kNamed})
        if (RE2::FullMatch({text.data(), text.size()}, *form, &date.parts[0], &date.separator, &date.parts[1],
                           &date.parts[2], &date.clock))
            return date;
    return std::nullopt;
}

int integerOf(std::string_view digits) {
    return static_cast<int>(parseInteger(digits).value_or(0));
}

/// From 1, by its English, German, French or Spanish name; 0 for anything else.
int monthNamed(std::string_view word) {
    constexpr std::array<std::string_view, 12> kMonths{"jan ene", "feb fev",  "mar mrz",  "apr avr abr",
                                                       "may mai", "jun juin", "jul juil", "aug aou ago",
                                                       "sep",     "oct okt",  "nov",      "dec dez dic"};
    const std::string slug = slugOf(word);
    for (std::size_t month = 0; month < kMonths.size(); ++month)
        for (const std::string_view start : split(kMonths[month], ' '))
            if (slug.starts_with(start)) return static_cast<int>(month) + 1;
    return 0;
}

std::optional<DateOrder> orderOf(const WrittenDate& date) {
    if (date.parts[0].size() == 4 || !parseInteger(date.parts[0]) || !parseInteger(date.parts[1])) return std::nullopt;
    if (integerOf(date.parts[1]) > 12) return DateOrder::MonthFirst;
    if (integerOf(date.parts[0]) > 12 || date.separator == ".") return DateOrder::DayFirst;
    return std::nullopt;
}

/// Seconds from midnight in UTC, which may fall on another day.
std::optional<double> parseClock(const std::string& text) {
    static const RE2 kClock(
        R"((?i)([01]?\d|2[0-4]):([0-5]\d)(?::([0-6]\d)(?:[.,](\d{1,3})\d*)?)?[\s\x{202f}]*(?:([ap])\.?m\.?)?)"
        R"(\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?)");
    std::string hours, minutes, seconds, fraction, half, sign, zoneHours, zoneMinutes;
    if (text.empty()) return 0;
    if (!RE2::FullMatch(text, kClock, &hours, &minutes, &seconds, &fraction, &half, &sign, &zoneHours, &zoneMinutes))
        return std::nullopt;
    const int hour = half.empty() ? integerOf(hours) : integerOf(hours) % 12 + (isOneOf(half, "p P") ? 12 : 0);
    const int zone = (sign == "-" ? -1 : 1) * (integerOf(zoneHours) * 60 + integerOf(zoneMinutes));
    fraction.resize(3, '0');
    return (hour * 60 + integerOf(minutes) - zone) * 60 + integerOf(seconds) + integerOf(fraction) / 1000.0;
}

} // namespace

bool looksLikeDate(std::string_view text) {
    const std::optional<WrittenDate> date = splitDate(text);
    // Not `2 days 04`.
    return date && (parseInteger(date->parts[1]) || monthNamed(date->parts[1]) > 0);
}

std::optional<DateOrder> dateOrderOf(std::string_view text) {
    const std::optional<WrittenDate> date =
        text.size() > 4 && text[4] == '-' && parseInteger(text.substr(0, 4)) ? std::nullopt : splitDate(text);
    return date ? orderOf(*date) : std::nullopt;
}

Result<double> parseDate(std::string_view text, std::optional<DateOrder> order) {
    const auto refusal = [] { return failure("is not a time such as 2026-01-31 09:00:00"); };
    const std::optional<WrittenDate> date = splitDate(text);
    if (!date) return refusal();
    int day = integerOf(date->parts[0]), month = integerOf(date->parts[1]), year = integerOf(date->parts[2]);
    if (!parseInteger(date->parts[0]))
        day = std::exchange(month, monthNamed(date->parts[0]));
    else if (!parseInteger(date->parts[1]))
        month = monthNamed(date->parts[1]);
    else if (date->parts[0].size() == 4)
        std::swap(day, year);
    else if (!order && day != month)
        return failure("can be read in two ways: say whether the day or the month comes first (--dates)");
    else if (order == DateOrder::MonthFirst)
        std::swap(day, month);

    const auto written = std::chrono::year(year < 100 ? 2000 + year : year) / month / day;
    const std::optional<double> clock = parseClock(date->clock);
    if (!written.ok() || !clock) return refusal();
    return static_cast<double>(std::chrono::sys_days(written).time_since_epoch().count()) * 86'400 + *clock;
}

} // namespace stowage::manifest::traces
