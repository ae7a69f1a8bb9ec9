#include "engine/core/utf8.hpp"

#include <algorithm>
#include <array>

#include <utf8proc.h>

namespace stowage {
namespace {

struct Character {
    utf8proc_int32_t code = -1; ///< Negative if it is not valid.
    std::size_t size = 1;
};

Character firstCharacter(std::string_view text) {
    Character first;
    const utf8proc_ssize_t size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &first.code);
    if (size > 0) first.size = static_cast<std::size_t>(size);
    return first;
}

} // namespace

std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = nextCharacter(text, at)) ++count;
    return count;
}

std::size_t nextCharacter(std::string_view text, std::size_t offset) {
    return offset + (offset < text.size() ? firstCharacter(text.substr(offset)).size : 1);
}

std::size_t characterOffset(std::string_view text, std::size_t index) {
    std::size_t offset = 0;
    for (; index > 0 && offset < text.size(); --index) offset = nextCharacter(text, offset);
    return offset;
}

char32_t takeCharacter(std::string_view& text) {
    const Character first = firstCharacter(text);
    text.remove_prefix(first.size);
    return first.code < 0 ? U'\ufffd' : static_cast<char32_t>(first.code);
}

std::optional<std::size_t> findInvalidUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const Character next = firstCharacter(text.substr(at));
        if (next.code < 0) return at;
        at += next.size;
    }
    return std::nullopt;
}

bool isCodePoint(char32_t code) {
    return utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code));
}

void appendCodePoint(std::string& text, char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
}

std::u32string foldedCharacter(char32_t code) {
    constexpr int kFolding = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    std::array<utf8proc_int32_t, 18> parts{}; // Unicode's longest decomposition.
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), std::ssize(parts),
                                static_cast<utf8proc_option_t>(kFolding), nullptr);
    return {parts.begin(), parts.begin() + std::clamp<utf8proc_ssize_t>(count, 0, std::ssize(parts))};
}

} // namespace stowage
