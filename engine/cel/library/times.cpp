#include "engine/cel/library/arithmetic.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/characters.hpp"
#include "engine/core/result.hpp"
#include "engine/core/text.hpp"

namespace stowage::cel {
namespace {

Value timestampOf(const Call& call, const Instant& instant) {
    return instant.isInRange() ? call.context.timestamp(instant) : Value::error("timestamp overflow");
}

Value toTimestamp(const Call& call) {
    if (call[0].kind == Kind::Timestamp) return call[0];
    if (call[0].kind == Kind::Int) return timestampOf(call, {call[0].integer});
    call.context.work(call[0].size);
    if (const auto instant = readInstant(call[0].text())) return timestampOf(call, *instant);
    return Value::error("type conversion error from 'string' to 'google.protobuf.Timestamp'");
}

Value toDuration(const Call& call) {
    if (call[0].kind == Kind::Duration) return call[0];
    call.context.work(call[0].size);
    if (const auto nanos = readDuration(call[0].text())) return Value::ofDuration(*nanos);
    return Value::error("type conversion error from 'string' to 'google.protobuf.Duration'");
}

Value shifted(const Call& call, const Instant& from, __int128_t nanos) {
    const __int128_t total = from.totalNanos() + nanos;
    const auto rest = static_cast<std::int32_t>((total % kNanosPerSecond + kNanosPerSecond) % kNanosPerSecond);
    return timestampOf(call, {static_cast<std::int64_t>((total - rest) / kNanosPerSecond), rest, from.offset});
}

Value between(const Call& call) {
    const __int128_t nanos = call[0].instant().totalNanos() - call[1].instant().totalNanos();
    const auto narrow = static_cast<std::int64_t>(nanos);
    return narrow == nanos ? Value::ofDuration(narrow) : Value::error("integer overflow");
}

Result<std::int64_t> zoneNumber(std::string_view text) {
    const auto number = parseWhole<std::int16_t>(text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0));
    if (!number) return failure(fmt::format("strconv.Atoi: parsing {}: invalid syntax", quote(text)));
    return *number;
}

/// Seconds east of UTC. The C++ library has no time zone database, so a place's name is unknown.
Result<std::int64_t> offsetOfZone(std::string_view zone) {
    const std::size_t colon = zone.find(':');
    if (colon == std::string_view::npos) {
        if (zone.empty() || isOneOf(zone, "UTC GMT Local Etc/UTC Etc/GMT")) return 0;
        if (zone.starts_with('/') || zone.starts_with('\\') || zone.find("..") != std::string_view::npos)
            return failure("time: invalid location name");
        return failure(fmt::format("unknown time zone {}", zone));
    }
    const auto hours = zoneNumber(zone.substr(0, colon));
    const auto minutes = zoneNumber(zone.substr(colon + 1));
    if (!hours || !minutes) return hours ? minutes : hours;
    return *hours * 3600 + *minutes * (zone.starts_with('-') ? -60 : 60);
}

enum class TimePart : std::uint8_t { Year, Month, DayOfYear, DayOfMonth, Date, Weekday, Hour, Minute, Second, Milli };

std::int64_t partOf(const Instant& instant, std::int64_t offset, TimePart part) {
    using std::chrono::sys_days;
    const auto [date, time] = instant.at(offset);
    switch (part) {
    case TimePart::Year: return int{date.year()};
    case TimePart::Month: return unsigned{date.month()} - 1;
    case TimePart::DayOfYear: return (sys_days(date) - sys_days(date.year() / 1 / 1)).count();
    case TimePart::DayOfMonth: return unsigned{date.day()} - 1;
    case TimePart::Date: return unsigned{date.day()};
    case TimePart::Weekday: return std::chrono::weekday(date).c_encoding();
    case TimePart::Hour: return time.hours().count();
    case TimePart::Minute: return time.minutes().count();
    case TimePart::Second: return time.seconds().count();
    default: return instant.nanos / 1'000'000;
    }
}

template <TimePart Part>
Value timePart(const Call& call) {
    const std::string_view zone = call.args.size() > 1 ? call[1].text() : "";
    call.context.work(zone.size());
    const Result<std::int64_t> offset = offsetOfZone(zone);
    if (!offset) return call.context.text(offset.error(), Kind::Error);
    return Value::ofInt(partOf(call[0].instant(), *offset, Part));
}

template <std::int64_t UnitNanos>
Value wholeUnits(const Call& call) {
    return Value::ofInt(call[0].integer / UnitNanos);
}

constexpr Definition kTimes[] = {
    {"timestamp", "T -> timestamp", toTimestamp, Cost::Unit, ResultSize::Unknown, "timestamp int string"},
    {"duration", "T -> duration", toDuration, Cost::Unit, ResultSize::Unknown, "duration string"},
    {"int", "timestamp -> int", [](const Call& call) { return Value::ofInt(call[0].instant().seconds); }},
    {"int", "duration -> int", wholeUnits<1>},
    {"_+_", "duration duration -> duration", [](const Call& call) { return calculate('+', call[0], call[1]); }},
    {"_-_", "duration duration -> duration", [](const Call& call) { return calculate('-', call[0], call[1]); }},
    {"_+_", "timestamp duration -> timestamp",
     [](const Call& call) { return shifted(call, call[0].instant(), call[1].integer); }},
    {"_+_", "duration timestamp -> timestamp",
     [](const Call& call) { return shifted(call, call[1].instant(), call[0].integer); }},
    {"_-_", "timestamp duration -> timestamp",
     [](const Call& call) { return shifted(call, call[0].instant(), -__int128_t{call[1].integer}); }},
    {"_-_", "timestamp timestamp -> duration", between},
    {".getHours", "duration -> int", wholeUnits<3600 * kNanosPerSecond>},
    {".getMinutes", "duration -> int", wholeUnits<60 * kNanosPerSecond>},
    {".getSeconds", "duration -> int", wholeUnits<kNanosPerSecond>},
    {".getMilliseconds", "duration -> int", wholeUnits<1'000'000>},
};

std::vector<Definition> buildTimes() {
    std::vector<Definition> table(std::begin(kTimes), std::end(kTimes));
    const std::pair<std::string_view, Implementation> getters[] = {
        {".getFullYear", timePart<TimePart::Year>},       {".getMonth", timePart<TimePart::Month>},
        {".getDayOfYear", timePart<TimePart::DayOfYear>}, {".getDayOfMonth", timePart<TimePart::DayOfMonth>},
        {".getDate", timePart<TimePart::Date>},           {".getDayOfWeek", timePart<TimePart::Weekday>},
        {".getHours", timePart<TimePart::Hour>},          {".getMinutes", timePart<TimePart::Minute>},
        {".getSeconds", timePart<TimePart::Second>},      {".getMilliseconds", timePart<TimePart::Milli>},
    };
    for (const auto& [name, run] : getters)
        for (const std::string_view written : {"timestamp -> int", "timestamp string -> int"})
            table.push_back({name, written, run});
    return table;
}

} // namespace

std::span<const Definition> timeFunctions() {
    static const std::vector<Definition> kTable = buildTimes();
    return kTable;
}

} // namespace stowage::cel
