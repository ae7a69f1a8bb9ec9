#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stowage::cel {

enum class TokenKind : std::uint8_t { Word, Backquoted, Symbol, Int, Uint, Double, String, Bytes, End };

struct Token {
    TokenKind kind;
    std::size_t offset;
    std::string_view text; ///< As written.
    std::string content;   ///< What stands in quotes, with escapes undone.
};

/// The last token is End. Throws SourceError.
std::vector<Token> tokenize(std::string_view source);

} // namespace stowage::cel
