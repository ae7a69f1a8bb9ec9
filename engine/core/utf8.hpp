#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stowage {

// A character is a code point. A byte that is not valid UTF-8 counts as one.

std::size_t countCharacters(std::string_view text);
/// The offset of the character after the one at `offset`. From the end of the text, it is one past that.
std::size_t nextCharacter(std::string_view text, std::size_t offset);
/// The offset of the character numbered `index`, or the size of the text if there are too few.
std::size_t characterOffset(std::string_view text, std::size_t index);
/// Takes the first character off a text that has one. U+FFFD if it is not valid.
char32_t takeCharacter(std::string_view& text);
/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> findInvalidUtf8(std::string_view text);

bool isCodePoint(char32_t code);
void appendCodePoint(std::string& text, char32_t code);
/// Without case, accents or width: `e` for `É`, `ss` for `ß`, and nothing for an accent that stands alone.
std::u32string foldedCharacter(char32_t code);

} // namespace stowage
