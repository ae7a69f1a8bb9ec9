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

// CEL counts in code points, and text is held as UTF-8.
std::size_t countCharacters(std::string_view text);
/// The offset of the character after the one at `offset`.
std::size_t nextCharacter(std::string_view text, std::size_t offset);
/// The offset of the character numbered `index`, or the size of the text if there are too few.
std::size_t characterOffset(std::string_view text, std::size_t index);
/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> findInvalidUtf8(std::string_view text);
bool isCodePoint(char32_t code);
void appendCodePoint(std::string& text, char32_t code);
/// In double quotes, with quotes, backslashes and the control characters that have a letter escaped.
std::string quote(std::string_view text);

/// The control characters with an escape of their own, and their letters.
constexpr std::string_view kEscaped = "\a\b\f\n\r\t\v\\\"";
constexpr std::string_view kEscapeLetters = "abfnrtv\\\"";

} // namespace stowage::cel
