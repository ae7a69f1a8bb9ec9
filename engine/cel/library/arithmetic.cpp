#include "engine/cel/library/arithmetic.hpp"

#include <limits>
#include <type_traits>

namespace stowage::cel {
namespace {

template <typename Integer>
Value calculateExactly(char symbol, Integer left, Integer right) {
    constexpr bool kIsSigned = std::is_signed_v<Integer>;
    Integer result = 0;
    bool overflows = false;
    switch (symbol) {
    case '+': overflows = __builtin_add_overflow(left, right, &result); break;
    case '-': overflows = __builtin_sub_overflow(left, right, &result); break;
    case '*': overflows = __builtin_mul_overflow(left, right, &result); break;
    default:
        if (right == 0) return Value::error(symbol == '/' ? "division by zero" : "modulus by zero");
        overflows = kIsSigned && left == std::numeric_limits<Integer>::min() && right == static_cast<Integer>(-1);
        if (!overflows) result = symbol == '/' ? left / right : left % right;
    }
    if constexpr (kIsSigned) {
        return overflows ? Value::error("integer overflow") : Value::ofInt(result);
    } else {
        return overflows ? Value::error("unsigned integer overflow") : Value::ofUint(result);
    }
}

} // namespace

Value calculate(char symbol, const Value& left, const Value& right) {
    if (left.kind == Kind::Int) return calculateExactly(symbol, left.integer, right.integer);
    if (left.kind == Kind::Duration) {
        const Value nanos = calculateExactly(symbol, left.integer, right.integer);
        return nanos.isError() ? nanos : Value::ofDuration(nanos.integer);
    }
    if (left.kind == Kind::Uint) return calculateExactly(symbol, left.natural, right.natural);
    switch (symbol) {
    case '+': return Value::ofDouble(left.real + right.real);
    case '-': return Value::ofDouble(left.real - right.real);
    case '*': return Value::ofDouble(left.real * right.real);
    default: return Value::ofDouble(left.real / right.real);
    }
}

} // namespace stowage::cel
