#pragma once

#include "engine/cel/check/type.hpp"
#include "engine/cel/runtime/context.hpp"

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace stowage::cel {

struct Overload;

enum class Op : std::uint8_t {
    Constant,
    Variable,
    Select, ///< Operand; the field is `name`, and also `constant`.
    Has,    ///< Likewise.
    Index,  ///< Operand, key.
    Call,   ///< A function or an operator. A receiver is the first argument.
    And,    ///< Any number of terms.
    Or,
    Conditional,
    OptionalOr, ///< `or` and `orValue`, whose second argument is evaluated only if it is needed.
    List,
    Map, ///< Keys and values in turn.
    // The macros: a subject, perhaps a filter, and a body. The last two see `variables`.
    Bind,
    OptMap,
    OptFlatMap,
    All,
    Exists,
    ExistsOne,
    TransformList,
    TransformMap,
    TransformMapEntry,
    SortBy,
};

/// One node of an expression. The parser builds it, and later stages fill in the rest.
struct Expr {
    Op op = Op::Constant;
    bool isOptional = false;     ///< `a.?b` or `a[?b]`.
    bool isOptionalItem = false; ///< Marked with `?` in a list or map literal.
    bool isBackquoted = false;   ///< A field whose name stands in backquotes.
    int height = 1;
    std::size_t slot = 0; ///< Where a variable is kept, or a macro's first one.
    Value constant;
    std::vector<Expr*> args;
    std::vector<const Overload*> overloads; ///< Those that a call's types leave possible.
    std::shared_ptr<const re2::RE2> pattern;
    std::size_t offset = 0;
    std::string name; ///< That of a member function starts with a dot.
    std::vector<std::string> variables;
    Type type;

    Expr& subject() const { return *args.front(); }
    Expr* filter() const { return args.size() == 3 ? args[1] : nullptr; }
    Expr& body() const { return *args.back(); }
};

struct Program {
    std::deque<Expr> nodes;
    Expr* root = nullptr;
    Context constants;
    std::size_t slotCount = 1; ///< The first is `device`.
};

} // namespace stowage::cel
