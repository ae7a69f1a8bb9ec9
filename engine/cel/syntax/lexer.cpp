#include "engine/cel/syntax/lexer.hpp"

#include "engine/cel/runtime/characters.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"

namespace stowage::cel {
namespace {

bool isHexDigit(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

bool isWordCharacter(char c) {
    return isLetter(c) || isDigit(c) || c == '_';
}

class Lexer {
public:
    explicit Lexer(std::string_view source) : m_source(source) {}

    Token next() {
        skipBlanks();
        const std::size_t start = m_at;
        std::string content;
        const TokenKind kind = scan(content);
        return {kind, start, m_source.substr(start, m_at - start), std::move(content)};
    }

private:
    char peek(std::size_t ahead = 0) const { return m_at + ahead < m_source.size() ? m_source[m_at + ahead] : '\0'; }
    bool sees(std::string_view choices, std::size_t ahead = 0) const {
        return choices.find(peek(ahead)) != std::string_view::npos;
    }
    bool takeOneOf(std::string_view choices) {
        const bool found = sees(choices);
        m_at += found ? 1 : 0;
        return found;
    }
    void takeWhile(bool (*accepts)(char)) {
        while (accepts(peek())) ++m_at;
    }

    void skipBlanks() {
        while (true) {
            if (peek() == '/' && peek(1) == '/') m_at = std::min(m_source.find('\n', m_at), m_source.size());
            if (!takeOneOf(" \t\r\n\f")) return;
        }
    }

    TokenKind scan(std::string& content) {
        if (m_at == m_source.size()) return TokenKind::End;
        if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) return scanNumber();
        if (sees("`")) return scanBackquoted(content);
        const std::size_t start = m_at;
        const bool isBytes = takeOneOf("bB");
        const bool isRaw = takeOneOf("rR");
        if (sees("'\"")) {
            content = scanQuoted(isBytes, isRaw);
            return isBytes ? TokenKind::Bytes : TokenKind::String;
        }
        takeWhile(isWordCharacter);
        if (m_at > start) return TokenKind::Word;
        if (isOneOf(m_source.substr(m_at, 2), "== != <= >= && ||")) {
            m_at += 2;
        } else if (!takeOneOf("()[]{}.,:?+-*/%!<>")) {
            refuse(m_at, "Syntax error: unexpected character '{}'",
                   m_source.substr(m_at, nextCharacter(m_source, m_at) - m_at));
        }
        return TokenKind::Symbol;
    }

    TokenKind scanBackquoted(std::string& content) {
        const std::size_t start = m_at++;
        while (isWordCharacter(peek()) || sees(".-/ ")) content += m_source[m_at++];
        if (content.empty() || !takeOneOf("`"))
            refuse(start, "Syntax error: a name in backquotes is made of letters, digits, spaces and _ . - /");
        return TokenKind::Backquoted;
    }

    TokenKind scanNumber() {
        const bool isHex = peek() == '0' && peek(1) == 'x' && isHexDigit(peek(2));
        m_at += isHex ? 2 : 0;
        takeWhile(isHex ? isHexDigit : isDigit);
        const std::size_t wholeEnd = m_at;
        if (!isHex && peek() == '.' && isDigit(peek(1))) {
            ++m_at;
            takeWhile(isDigit);
        }
        if (sees("eE") && isDigit(peek(sees("+-", 1) ? 2 : 1))) {
            m_at += 2;
            takeWhile(isDigit);
        }
        if (m_at > wholeEnd) return TokenKind::Double;
        return takeOneOf("uU") ? TokenKind::Uint : TokenKind::Int;
    }

    std::string scanQuoted(bool isBytes, bool isRaw) {
        const std::size_t start = m_at;
        const bool isTriple = peek(1) == peek() && peek(2) == peek();
        const std::string_view delimiter = m_source.substr(m_at, isTriple ? 3 : 1);
        std::string content;
        for (m_at += delimiter.size(); !m_source.substr(m_at).starts_with(delimiter);) {
            if (m_at == m_source.size() || (!isTriple && sees("\r\n")))
                refuse(start, "Syntax error: this string has no closing quote");
            if (!isRaw && peek() == '\\') {
                scanEscape(content, isBytes);
            } else if (takeOneOf("\r")) {
                takeOneOf("\n");
                content += '\n';
            } else {
                content += m_source[m_at++];
            }
        }
        m_at += delimiter.size();
        return content;
    }

    void scanEscape(std::string& content, bool isBytes) {
        const std::size_t start = m_at++;
        const char letter = peek();
        if (takeOneOf(kEscapeLetters)) {
            content += kEscaped[kEscapeLetters.find(letter)];
            return;
        }
        if (takeOneOf("'`?")) {
            content += letter;
            return;
        }
        const bool isOctal = sees("0123");
        const bool isHex = takeOneOf(isBytes ? "xX" : "xXuU");
        const std::size_t digits = isOctal ? 3 : letter == 'u' ? 4 : letter == 'U' ? 8 : 2;
        const auto code = parseWhole<std::uint32_t>(m_source.substr(m_at, digits), isOctal ? 8 : 16);
        m_at += digits;
        if (!(isOctal || isHex) || !code || !isCodePoint(*code) || m_at > m_source.size())
            refuse(start, "Syntax error: invalid escape sequence; write \\\\ for a backslash, or use r\"...\"");
        if (isBytes) {
            content += static_cast<char>(*code);
        } else {
            appendCodePoint(content, *code);
        }
    }

    std::string_view m_source;
    std::size_t m_at = 0;
};

} // namespace

std::vector<Token> tokenize(std::string_view source) {
    if (const auto invalid = findInvalidUtf8(source)) refuse(*invalid, "Syntax error: the text is not valid UTF-8");
    Lexer lexer(source);
    std::vector<Token> tokens;
    while (tokens.empty() || tokens.back().kind != TokenKind::End) tokens.push_back(lexer.next());
    return tokens;
}

} // namespace stowage::cel
