#include "engine/api/cron.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::api {
namespace {

using namespace std::chrono;

/// Stands beside the values of a field that is a plain `*`.
constexpr unsigned kAny = 63;

struct Bounds {
    std::string_view noun;
    int least;
    int most;
    std::string_view names; ///< Of the values from `least` on.
};

constexpr Bounds kBounds[] = {{"minute", 0, 59},
                              {"hour", 0, 23},
                              {"day of the month", 1, 31},
                              {"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
                              {"day of the week", 0, 6, "sun mon tue wed thu fri sat"}};

constexpr std::pair<std::string_view, std::string_view> kMacros[] = {
    {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}, {"@monthly", "0 0 1 * *"}, {"@weekly", "0 0 * * 0"},
    {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@hourly", "0 * * * *"}};

std::optional<std::int64_t> parseValue(std::string_view text, const Bounds& bounds) {
    const std::string word = lowered(text);
    const std::vector<std::string_view> names = split(bounds.names, ' ');
    const auto named = std::ranges::find(names, word);
    return named == names.end() ? parseInteger(text) : bounds.least + (named - names.begin());
}

/// `*`, `5` or `1-5`, each perhaps with a step.
Result<std::uint64_t> parseRange(std::string_view text, const Bounds& bounds) {
    const std::size_t slash = text.find('/');
    const std::string_view range = text.substr(0, slash);
    const std::size_t dash = range.find('-');
    const bool isAny = range == "*" || range == "?";
    const auto step = slash == text.npos ? 1 : parseInteger(text.substr(slash + 1));
    const auto first = isAny ? bounds.least : parseValue(range.substr(0, dash), bounds);
    auto last = isAny || slash != text.npos ? bounds.most : first;
    if (dash != range.npos) last = parseValue(range.substr(dash + 1), bounds);
    if (!step || *step < 1) return failure(fmt::format("the step of \"{}\" must be a whole number above 0", text));
    if (!first || !last || *first < bounds.least || *last > bounds.most || *first > *last)
        return failure(fmt::format("\"{}\" is not a value or a rising range for the {} ({} to {})", text, bounds.noun,
                                   bounds.least, bounds.most));
    std::uint64_t values = isAny && *step == 1 ? std::uint64_t{1} << kAny : 0;
    for (std::int64_t value = *first; value <= *last; ++value)
        if ((value - *first) % *step == 0) values |= std::uint64_t{1} << value;
    return values;
}

} // namespace

Result<CronSchedule> CronSchedule::parse(std::string_view text) {
    if (text.find("TZ=") != text.npos)
        return failure("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    for (const auto& [macro, meaning] : kMacros)
        if (text == macro) text = meaning;
    std::string spaced(text);
    std::ranges::replace_if(
        spaced, [](char c) { return c == '\t' || c == '\n'; }, ' ');
    const std::vector<std::string_view> fields = split(spaced, ' ');

    CronSchedule schedule;
    if (fields.size() == 2 && fields[0] == "@every") {
        const Result<Duration> every = parseDuration(fields[1]);
        if (!every) return failure(every.error());
        schedule.m_every = std::max(floor<seconds>(*every), seconds(1));
        return schedule;
    }
    if (fields.size() != std::size(kBounds))
        return failure(fmt::format("expected 5 fields or a macro such as @daily, found \"{}\"", text));
    for (std::size_t part = 0; part < fields.size(); ++part) {
        for (const std::string_view range : split(fields[part], ',')) {
            const Result<std::uint64_t> values = parseRange(range, kBounds[part]);
            if (!values) return failure(values.error());
            schedule.m_values[part] |= *values;
        }
    }
    return schedule;
}

bool CronSchedule::runsOn(sys_days day) const {
    const year_month_day date(day);
    const bool byDate = has(Day, unsigned{date.day()}), byWeekday = has(Weekday, weekday(day).c_encoding());
    // Where both kinds of day are restricted, either will do.
    return has(Month, unsigned{date.month()}) &&
           (has(Day, kAny) || has(Weekday, kAny) ? byDate && byWeekday : byDate || byWeekday);
}

Time CronSchedule::after(Time time) const {
    if (m_every > Duration{0}) return floor<seconds>(time) + m_every;
    // Long enough to reach a leap day.
    const Time limit = time + years(5);
    for (minutes at = floor<minutes>(time) + minutes(1); at < limit;) {
        const minutes ofDay = at - floor<days>(at);
        if (!runsOn(kCalendarStart + floor<days>(at)))
            at = floor<days>(at) + days(1);
        else if (!has(Hour, static_cast<unsigned>(ofDay.count() / 60)))
            at = floor<hours>(at) + hours(1);
        else if (!has(Minute, static_cast<unsigned>(ofDay.count() % 60)))
            ++at;
        else
            return at;
    }
    return kNever;
}

} // namespace stowage::api
