#pragma once

#include "engine/core/result.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace stowage::manifest::traces {

// One cell's text to its value. An error says what is wrong with the text, and is meant to follow it.

enum class Measure : std::uint8_t { Text, Count, Time, Bytes };
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// In ones, seconds or bytes. `G` and `GB` are GiB, as they are to Slurm and to most people.
std::optional<double> unitSize(std::string_view unit, Measure measure);
/// One spelling of each.
std::vector<std::string_view> unitsOf(Measure measure);

/// The decimal mark that this text is sure to be written with: not for `12`, nor for `1,234`.
std::optional<char> decimalMarkOf(std::string_view text);

struct Amount {
    double value = 0;
    bool hasUnit = false; ///< If not, the value is as written.
};
/// A number that is not negative, with or without a unit: `1.234,5`, `2e3`, `16 GB`, `500m`.
Result<Amount> parseAmount(std::string_view text, Measure measure, std::optional<char> decimalMark);
/// Seconds, from `1h30m`, `2:00:00`, `1-02:00:00` or `1 days 02:00:00`. `leadingUnit` is that of the 5 in `5:30`, or 0
/// if it is not known.
Result<double> parseSpan(std::string_view text, double leadingUnit);

bool looksLikeDate(std::string_view text);
/// The order that this date is sure to be written in, if it has its year last.
std::optional<DateOrder> dateOrderOf(std::string_view text);
/// Seconds since 1970. One with no zone is taken as UTC.
Result<double> parseDate(std::string_view text, std::optional<DateOrder> order);

/// A whole number, or a word such as `high` or `spot`.
std::optional<int> parsePriority(std::string_view text);

} // namespace stowage::manifest::traces
