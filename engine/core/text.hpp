#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stowage {

/// Of ASCII's letters alone, whatever the locale.
constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string lowered(std::string_view text);
std::string capitalized(std::string words);
/// Whether they differ only in the case of ASCII letters.
bool sameLetters(std::string_view left, std::string_view right);
/// The non-empty pieces between separators.
std::vector<std::string_view> split(std::string_view text, char separator);
/// With every `from` made a `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// Whether `word` is one of the space-separated `words`.
bool isOneOf(std::string_view word, std::string_view words);
/// The candidate that `word` is most likely a misspelling of, or empty if none is close.
std::string_view nearestWord(std::string_view word, const std::vector<std::string_view>& candidates);
/// The whole text as a decimal integer.
std::optional<std::int64_t> parseInteger(std::string_view text);
/// Orders runs of digits by value, so that `node-2` comes before `node-10`.
bool naturalLess(std::string_view left, std::string_view right);
/// Letters and digits like those that the API server adds to a generated name.
std::string nameSuffix(std::uint64_t hash, int length = 5);
/// With control characters spelled out, so that a user's text cannot break a line or steer a terminal.
std::string printable(std::string_view text);
/// A message of several lines, as some components write them.
std::string inOneLine(std::string text);
/// `1 pod`, `3 pods`.
std::string countOf(std::int64_t count, std::string_view noun);

} // namespace stowage
