#include "engine/cel/runtime/characters.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace stowage::cel {
namespace {

/// The lowest code point that takes two, three and four bytes.
constexpr std::array<char32_t, 3> kLowestCode{0x80, 0x800, 0x10000};

bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

bool isCharacter(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (bytes.size() == 1) return lead < 0x80;
    if (bytes.size() > 4 || std::countl_one(lead) != static_cast<int>(bytes.size())) return false;
    char32_t code = lead & (0x7FU >> bytes.size());
    for (const char byte : bytes.substr(1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    return code >= kLowestCode[bytes.size() - 2] && isCodePoint(code);
}

} // namespace

std::optional<double> parseDouble(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error == std::errc()) return value;
    const bool isTiny = error == std::errc::result_out_of_range && text.find('-', 1) != std::string_view::npos;
    return isTiny ? std::optional(text.starts_with('-') ? -0.0 : 0.0) : std::nullopt;
}

std::size_t countCharacters(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::size_t nextCharacter(std::string_view text, std::size_t offset) {
    ++offset;
    while (offset < text.size() && !startsCharacter(text[offset])) ++offset;
    return offset;
}

std::size_t characterOffset(std::string_view text, std::size_t index) {
    std::size_t offset = 0;
    for (; index > 0 && offset < text.size(); --index) offset = nextCharacter(text, offset);
    return offset;
}

std::optional<std::size_t> findInvalidUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at = nextCharacter(text, at))
        if (!isCharacter(text.substr(at, nextCharacter(text, at) - at))) return at;
    return std::nullopt;
}

bool isCodePoint(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

void appendCodePoint(std::string& text, char32_t code) {
    int following = static_cast<int>(std::ranges::upper_bound(kLowestCode, code) - kLowestCode.begin());
    const char32_t marker = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(marker | code >> (6 * following));
    while (following-- > 0) text += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
}

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const std::size_t escape = kEscaped.find(c);
        if (escape != std::string_view::npos) quoted += '\\';
        quoted += escape == std::string_view::npos ? c : kEscapeLetters[escape];
    }
    return quoted + '"';
}

} // namespace stowage::cel
