#pragma once

#include "engine/cel/syntax/expr.hpp"

namespace stowage::cel {

/// Walks a checked tree. Throws OverBudget.
class Evaluator {
public:
    Evaluator(Context& context, std::span<Value> variables) : m_context(context), m_variables(variables) {}

    Value evaluate(const Expr& expr) { return expr.op == Op::Constant ? expr.constant : compute(expr); }

private:
    /// What a macro walks over: a list's items, or a map's keys and values in turn.
    struct Range {
        std::span<const Value> values;
        bool isMap;

        std::size_t size() const { return isMap ? values.size() / 2 : values.size(); }
    };

    Value compute(const Expr& expr);
    Value access(const Expr& expr);
    Value call(const Expr& expr);
    Value logic(const Expr& expr);
    Value conditional(const Expr& expr);
    Value optionalOr(const Expr& expr);
    Value collection(const Expr& expr);

    // In comprehensions.cpp.
    Value optionalMap(const Expr& expr);
    Value comprehension(const Expr& expr);
    void enter(const Expr& expr, const Range& range, std::size_t position);
    Value quantify(const Expr& expr, const Range& range);
    Value existsOne(const Expr& expr, const Range& range);
    Value transform(const Expr& expr, const Range& range);

    Context& m_context;
    std::span<Value> m_variables;
};

/// What a condition that is no bool turns into.
inline Value conditionError(const Value& condition) {
    return condition.isError() ? condition : Value::noOverload();
}

} // namespace stowage::cel
