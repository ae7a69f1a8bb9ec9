#include "engine/cel/syntax/parser.hpp"

#include "engine/cel/runtime/characters.hpp"
#include "engine/cel/syntax/lexer.hpp"
#include "engine/cel/syntax/macros.hpp"
#include "engine/cel/syntax/refusal.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <limits>

namespace stowage::cel {
namespace {

/// The binary operators, from the loosest to the tightest.
constexpr std::array<std::string_view, 5> kOperators{"||", "&&", "< <= > >= == != in", "+ -", "* / %"};
constexpr std::string_view kKeywords = "true false null in";
constexpr std::string_view kReserved =
    "as break const continue else for function if import let loop package namespace return var void while";

/// From 1; 0 for a token that is no binary operator.
std::size_t precedence(const Token& token) {
    for (std::size_t i = 0; i < kOperators.size(); ++i)
        if (!token.text.empty() && isOneOf(token.text, kOperators[i])) return i + 1;
    return 0;
}

Value numberOf(const Token& token, bool isNegative) {
    if (token.kind == TokenKind::Double) {
        const std::optional<double> value = parseDouble(token.text);
        if (!value) refuse(token.offset, "invalid double literal");
        return Value::ofDouble(isNegative ? -*value : *value);
    }
    const bool isUint = token.kind == TokenKind::Uint;
    const std::string_view digits = token.text.substr(0, token.text.size() - (isUint ? 1 : 0));
    const auto value =
        digits.starts_with("0x") ? parseWhole<std::uint64_t>(digits.substr(2), 16) : parseWhole<std::uint64_t>(digits);
    const std::uint64_t mostInt = std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (isNegative ? 1 : 0);
    if (!value || (!isUint && *value > mostInt)) refuse(token.offset, "invalid {} literal", isUint ? "uint" : "int");
    return isUint ? Value::ofUint(*value) : Value::ofInt(static_cast<std::int64_t>(isNegative ? -*value : *value));
}

[[noreturn]] void refuseDepth(std::size_t offset) {
    refuse(offset, "the expression is nested more than {} deep", kMostDepth);
}

void attach(Expr* parent, Expr* child) {
    parent->args.push_back(child);
    parent->height = std::max(parent->height, child->height + 1);
    // Later stages recurse, and a chain such as a + b + c grows in height without the parser recursing.
    if (parent->height > kMostDepth + 1) refuseDepth(parent->offset);
}

class Parser {
public:
    Parser(std::string_view source, Program& program) : m_tokens(tokenize(source)), m_program(program) {}

    Expr* whole() {
        Expr* root = expression();
        if (peek().kind != TokenKind::End) expected("an operator");
        return root;
    }

private:
    const Token& peek(std::size_t ahead = 0) const { return m_tokens[std::min(m_at + ahead, m_tokens.size() - 1)]; }
    const Token& advance() { return m_tokens[m_at++]; }
    bool sees(std::string_view text) const { return peek().text == text; }
    bool seesNegativeNumber() const {
        return sees("-") && (peek(1).kind == TokenKind::Int || peek(1).kind == TokenKind::Double);
    }
    bool take(std::string_view text) {
        const bool found = sees(text);
        m_at += found ? 1 : 0;
        return found;
    }
    void require(std::string_view text) {
        if (!take(text)) expected(fmt::format("'{}'", text));
    }
    [[noreturn]] void expected(std::string_view what) const {
        if (peek().kind == TokenKind::End) refuse(peek().offset, "Syntax error: expected {} at the end", what);
        refuse(peek().offset, "Syntax error: expected {}, found '{}'", what, peek().text);
    }

    Expr* make(Op op, const Token& token, std::initializer_list<Expr*> args = {}, std::string_view name = {}) {
        Expr* node = &m_program.nodes.emplace_back();
        node->op = op;
        node->offset = token.offset;
        node->name = name;
        for (Expr* arg : args) attach(node, arg);
        return node;
    }

    Expr* constant(const Token& token, const Value& value) {
        Expr* node = make(Op::Constant, token);
        node->constant = value;
        return node;
    }

    Expr* expression() {
        if (++m_depth > kMostDepth) refuseDepth(peek().offset);
        Expr* result = binary(1);
        if (sees("?")) {
            result = make(Op::Conditional, advance(), {result}, "_?_:_");
            attach(result, binary(1));
            require(":");
            attach(result, expression());
        }
        --m_depth;
        return result;
    }

    Expr* binary(std::size_t loosest) {
        Expr* left = unary();
        for (std::size_t level = precedence(peek()); level >= loosest; level = precedence(peek())) {
            const Token& token = peek();
            if (token.text == "||" || token.text == "&&") {
                left = make(token.text == "||" ? Op::Or : Op::And, token, {left});
                while (take(token.text)) attach(left, binary(level + 1));
            } else {
                left = make(Op::Call, advance(), {left}, operatorName(token.text));
                attach(left, binary(level + 1));
            }
        }
        return left;
    }

    static std::string operatorName(std::string_view symbol) {
        return symbol == "in" ? "@in" : fmt::format("_{}_", symbol);
    }

    Expr* unary() {
        const Token& sign = peek();
        if (!sees("!") && !sees("-")) return member();
        bool isOdd = false;
        while (!seesNegativeNumber() && take(sign.text)) isOdd = !isOdd;
        Expr* operand = member();
        return isOdd ? make(Op::Call, sign, {operand}, sign.text == "!" ? "!_" : "-_") : operand;
    }

    Expr* member() {
        Expr* result = primary();
        while (sees(".") || sees("[")) result = take(".") ? selection(result) : indexing(result);
        if (sees("{") && (result->op == Op::Variable || result->op == Op::Select))
            refuse(peek().offset, "Stowage does not support building messages");
        return result;
    }

    Expr* selection(Expr* operand) {
        const bool isOptional = take("?");
        const bool isBackquoted = peek().kind == TokenKind::Backquoted;
        const Token& field = isBackquoted ? advance() : word();
        if (!isOptional && !isBackquoted && take("("))
            return call(make(Op::Call, field, {operand}, "." + std::string(field.text)));
        Expr* node = make(Op::Select, field, {operand}, isBackquoted ? field.content : field.text);
        node->isOptional = isOptional;
        node->isBackquoted = isBackquoted;
        node->constant = m_program.constants.text(node->name);
        return node;
    }

    Expr* indexing(Expr* operand) {
        Expr* node = make(Op::Index, advance(), {operand});
        node->isOptional = take("?");
        node->name = node->isOptional ? "_[?_]" : "_[_]";
        attach(node, expression());
        require("]");
        return node;
    }

    const Token& word() {
        if (peek().kind != TokenKind::Word || isOneOf(peek().text, kKeywords)) expected("a name");
        return advance();
    }

    Expr* call(Expr* node) {
        for (bool isFirst = true; !take(")"); isFirst = false) {
            if (!isFirst && !take(",")) expected("',' or ')'");
            attach(node, expression());
        }
        expandMacro(*node);
        return node;
    }

    Expr* primary() {
        const Token& token = peek();
        const bool isNegative = seesNegativeNumber() && take("-");
        switch (peek().kind) {
        case TokenKind::Int:
        case TokenKind::Uint:
        case TokenKind::Double: return constant(token, numberOf(advance(), isNegative));
        case TokenKind::String: return constant(token, m_program.constants.text(advance().content));
        case TokenKind::Bytes: return constant(token, m_program.constants.text(advance().content, Kind::Bytes));
        default: break;
        }
        if (take("true") || take("false")) return constant(token, Value::ofBool(token.text == "true"));
        if (take("null")) return constant(token, Value{});
        if (take("[")) return collection(make(Op::List, token), "]");
        if (take("{")) return collection(make(Op::Map, token), "}");
        if (!take("(")) return named();
        Expr* inner = expression();
        require(")");
        return inner;
    }

    Expr* named() {
        if (!take(".") && peek().kind != TokenKind::Word) expected("a value");
        const Token& name = word();
        if (isOneOf(name.text, kReserved)) refuse(name.offset, "reserved identifier: {}", name.text);
        return take("(") ? call(make(Op::Call, name, {}, name.text)) : make(Op::Variable, name, {}, name.text);
    }

    Expr* collection(Expr* node, std::string_view closer) {
        while (!sees(closer) && !sees(",")) {
            const bool isOptional = take("?");
            if (node->op == Op::Map) {
                attach(node, expression());
                require(":");
            }
            attach(node, expression());
            node->args.back()->isOptionalItem = isOptional;
            if (!take(",")) break;
        }
        if (node->args.empty()) take(",");
        require(closer);
        return node;
    }

    std::vector<Token> m_tokens;
    Program& m_program;
    std::size_t m_at = 0;
    int m_depth = 0;
};

} // namespace

void parse(std::string_view source, Program& program) {
    program.root = Parser(source, program).whole();
}

} // namespace stowage::cel
