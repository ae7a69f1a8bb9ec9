#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace stowage::cel {

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The whole text as an integer, if it is one and fits.
template <typename Integer>
std::optional<Integer> parseWhole(std::string_view text, int base = 10) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// The whole text as a double. One too small to hold is zero; one too large is refused.
std::optional<double> parseDouble(std::string_view text);

/// In double quotes, with quotes, backslashes and the control characters that have a letter escaped.
std::string quote(std::string_view text);

/// The control characters with an escape of their own, and their letters.
constexpr std::string_view kEscaped = "\a\b\f\n\r\t\v\\\"";
constexpr std::string_view kEscapeLetters = "abfnrtv\\\"";

} // namespace stowage::cel
