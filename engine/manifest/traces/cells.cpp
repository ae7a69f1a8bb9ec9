#include "engine/manifest/traces/cells.hpp"

#include "engine/core/text.hpp"
#include "engine/core/time.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <re2/re2.h>

namespace stowage::manifest::traces {
namespace {

struct Unit {
    Measure measure;
    std::string_view name;
    std::string_view spellings;
    double size;
};
constexpr double kKibi = 1024;
constexpr std::array<Unit, 13> kUnits{{
    {Measure::Count, "ones", "ones core cores gpu gpus cpu cpus", 1},
    {Measure::Count, "milli", "m milli millicores thousandths", 1e-3},
    {Measure::Count, "percent", "percent pct", 1e-2},
    {Measure::Time, "ms", "ms millis milliseconds", 1e-3},
    {Measure::Time, "s", "s sec secs second seconds", 1},
    {Measure::Time, "min", "m min mins minute minutes", 60},
    {Measure::Time, "h", "h hr hrs hour hours", 3600},
    {Measure::Time, "d", "d day days", 86'400},
    {Measure::Bytes, "B", "b byte bytes", 1},
    {Measure::Bytes, "Ki", "k kb ki kib", kKibi},
    {Measure::Bytes, "Mi", "m mb mi mib", kKibi* kKibi},
    {Measure::Bytes, "Gi", "g gb gi gib", kKibi* kKibi* kKibi},
    {Measure::Bytes, "Ti", "t tb ti tib", kKibi* kKibi* kKibi* kKibi},
}};

re2::StringPiece pieceOf(std::string_view text) {
    return {text.data(), text.size()};
}

double numberOf(std::string_view digits) {
    double value = 0;
    const bool isTooLarge =
        std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc::result_out_of_range;
    return isTooLarge ? 1e300 : value;
}

/// Its digits and marks, less the spaces and apostrophes that group thousands.
std::string takeNumber(std::string_view& text) {
    static const RE2 kGroup(R"([ '\x{a0}\x{202f}\x{2009}\x{2019}](\d{3})\b)"), kExponent(R"(([eE][-+]?\d+))");
    std::string number;
    for (std::string piece; true; number += piece) {
        const std::size_t length = std::min(text.find_first_not_of("0123456789.,"), text.size());
        number += text.substr(0, length);
        text.remove_prefix(length);
        re2::StringPiece rest = pieceOf(text);
        if (text.empty() || number.empty() ||
            !(RE2::Consume(&rest, kGroup, &piece) || RE2::Consume(&rest, kExponent, &piece)))
            return number;
        text.remove_prefix(text.size() - rest.size());
    }
}

char otherMark(char mark) {
    return mark == '.' ? ',' : '.';
}

std::optional<char> markIn(std::string_view number) {
    const std::size_t first = number.find_first_of(".,"), last = number.find_last_of(".,");
    if (first == std::string_view::npos) return std::nullopt;
    if (first != last) return number[first] == number[last] ? otherMark(number[last]) : number[last];
    const bool mayGroup = number.size() - last == 4 && first >= 1 && first <= 3 && number[0] != '0' &&
                          number.find_first_of("eE") == std::string_view::npos;
    return mayGroup ? std::nullopt : std::optional(number[last]);
}

} // namespace

std::optional<double> unitSize(std::string_view unit, Measure measure) {
    std::string lower(unit == "%" ? "percent" : unit);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    for (const Unit& known : kUnits)
        if (known.measure == measure && !lower.empty() && isOneOf(lower, known.spellings)) return known.size;
    return std::nullopt;
}

std::vector<std::string_view> unitsOf(Measure measure) {
    std::vector<std::string_view> names;
    for (const Unit& unit : kUnits)
        if (unit.measure == measure) names.push_back(unit.name);
    return names;
}

std::optional<char> decimalMarkOf(std::string_view text) {
    if (text.find_first_of(".,") == std::string_view::npos || looksLikeDate(text)) return std::nullopt;
    return markIn(takeNumber(text));
}

Result<Amount> parseAmount(std::string_view text, Measure measure, std::optional<char> decimalMark) {
    static const RE2 kWithPoint(R"(((\d+|\d{1,3}(,\d\d\d?)*,\d{3})(\.\d*)?|\.\d+)([eE][-+]?\d+)?)");
    if (text.starts_with('-') && text.size() > 1) return failure("is below zero");
    std::string number = takeNumber(text);
    if (number.find_first_of(".,") != std::string::npos) {
        const std::optional<char> mark = markIn(number) ? markIn(number) : decimalMark;
        if (!mark) return failure("can be read in two ways: say which mark is the decimal one (--decimal)");
        for (char& c : number) c = *mark == ',' && (c == '.' || c == ',') ? otherMark(c) : c;
        if (!RE2::FullMatch(number, kWithPoint)) return failure("is not a number");
        std::erase(number, ',');
    }
    const std::string_view unit = trimmed(text);
    const std::optional<double> size = unit.empty() ? 1 : unitSize(unit, measure);
    if (number.empty() || !size)
        return failure(measure == Measure::Bytes ? "is not an amount such as 16Gi" : "is not a number");
    return Amount{numberOf(number) * *size, !unit.empty()};
}

Result<double> parseSpan(std::string_view text, double leadingUnit) {
    static const RE2 kClock(R"((?:(\d+)(?:-| days?,? ))?(\d+)(?::([0-5]?\d))?(?::([0-5]?\d))?(?:[.,](\d+))?)");
    std::string days, first, second, third, fraction;
    if (!RE2::FullMatch(pieceOf(text), kClock, &days, &first, &second, &third, &fraction)) {
        std::string compact(text);
        std::erase(compact, ' ');
        const Result<Duration> span = parseDuration(compact);
        if (!span) return failure("is not a duration such as 5400, 1:30:00 or 1h30m");
        return toSeconds(*span);
    }
    const double unit = !days.empty() || !third.empty() ? 3600 : leadingUnit;
    if (unit != 3600 && unit != 60)
        return failure("can be hours and minutes, or minutes and seconds: give the column the unit h or min (--unit)");
    return numberOf(days) * 86'400 + (numberOf(first) + numberOf(second) / 60 + numberOf(third) / 3600) * unit +
           numberOf("0." + fraction);
}

std::optional<int> parsePriority(std::string_view text) {
    constexpr int kHighest = 1'000'000'000;
    if (text.ends_with(".0")) text.remove_suffix(2);
    if (const auto number = parseInteger(text))
        return *number >= -kHighest && *number <= kHighest ? std::optional(static_cast<int>(*number)) : std::nullopt;
    const std::string word = slugOf(text);
    if (isOneOf(word, "hp high high-priority ls guaranteed")) return 1000;
    if (isOneOf(word, "normal medium default burstable")) return 0;
    if (isOneOf(word, "spot low low-priority be best-effort preemptible")) return -1000;
    return std::nullopt;
}

} // namespace stowage::manifest::traces
