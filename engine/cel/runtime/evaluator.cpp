#include "engine/cel/runtime/evaluator.hpp"

#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/maps.hpp"

#include <cmath>

namespace stowage::cel {
namespace {

/// The item at `key`, nothing if there is none, or an error if `key` can be no position.
std::optional<Value> itemAt(Context& context, const Value& list, const Value& key) {
    if (!key.isNumber()) return context.error("unsupported index type '{}' in list", kindName(key.kind));
    const bool isDouble = key.kind == Kind::Double;
    const bool fits = isDouble ? std::trunc(key.real) == key.real && std::abs(key.real) < 0x1p63
                               : key.kind == Kind::Int || key.integer >= 0;
    if (!fits) return context.error("unsupported index value {} in list", display(key));
    const std::int64_t position = isDouble ? static_cast<std::int64_t>(key.real) : key.integer;
    if (position < 0 || position >= list.size) return std::nullopt;
    return list.items()[static_cast<std::size_t>(position)];
}

Value missing(Context& context, const Value& owner, const Value& key) {
    return context.error("{}: {}", owner.kind == Kind::List ? "index out of bounds" : "no such key", display(key));
}

Value notOptional(Context& context, const Value* key, const Value& value) {
    const std::string place = key ? fmt::format("entry '{}'", display(*key)) : "list element";
    return context.error("cannot initialize optional {} from non-optional value {}", place, display(value));
}

} // namespace

Value Evaluator::compute(const Expr& expr) {
    switch (expr.op) {
    case Op::Variable: m_context.charge(1); return m_variables[expr.slot];
    case Op::Select:
    case Op::Has:
    case Op::Index: return access(expr);
    case Op::Call: return call(expr);
    case Op::And:
    case Op::Or: return logic(expr);
    case Op::Conditional: return conditional(expr);
    case Op::OptionalOr: return optionalOr(expr);
    case Op::List:
    case Op::Map: return collection(expr);
    case Op::Bind: m_variables[expr.slot] = evaluate(expr.subject()); return evaluate(expr.body());
    case Op::OptMap:
    case Op::OptFlatMap: return optionalMap(expr);
    default: return comprehension(expr);
    }
}

Value Evaluator::access(const Expr& expr) {
    Value owner = evaluate(expr.subject());
    if (owner.isError()) return owner;
    const bool isTest = expr.op == Op::Has;
    const bool isOptional = expr.isOptional || owner.kind == Kind::Optional;
    if (owner.kind == Kind::Optional) {
        if (owner.size == 0) return isTest ? Value::ofBool(false) : owner;
        owner = owner.items().front();
    }
    const Value key = expr.op == Op::Index ? evaluate(*expr.args[1]) : expr.constant;
    if (key.isError()) return key;
    m_context.charge(isTest ? 0 : 1);
    std::optional<Value> found;
    if (owner.kind == Kind::Map) found = lookUp(m_context, owner, key);
    if (owner.kind == Kind::List) found = itemAt(m_context, owner, key);
    if (found && found->isError()) return *found;
    if (isTest) return Value::ofBool(found.has_value());
    if (isOptional) return found ? m_context.some(*found) : Value::none();
    return found ? *found : missing(m_context, owner, key);
}

Value Evaluator::call(const Expr& expr) {
    std::array<Value, kMostArguments> values;
    const std::span<Value> args(values.data(), expr.args.size());
    for (std::size_t i = 0; i < args.size(); ++i) {
        args[i] = evaluate(*expr.args[i]);
        if (args[i].isError()) return args[i];
    }
    return invoke(expr.overloads, {m_context, args, expr.pattern.get()});
}

Value Evaluator::logic(const Expr& expr) {
    const bool decisive = expr.op == Op::Or;
    Value result = Value::ofBool(!decisive);
    m_context.work(expr.args.size());
    for (const Expr* term : expr.args) {
        const Value value = evaluate(*term);
        if (value.is(decisive)) return value;
        if (value.kind != Kind::Bool && !result.isError()) result = conditionError(value);
    }
    return result;
}

Value Evaluator::conditional(const Expr& expr) {
    m_context.work(1);
    const Value condition = evaluate(expr.subject());
    if (condition.kind != Kind::Bool) return conditionError(condition);
    return evaluate(*expr.args[condition.is(true) ? 1 : 2]);
}

Value Evaluator::optionalOr(const Expr& expr) {
    m_context.work(1);
    const Value first = evaluate(expr.subject());
    if (first.kind != Kind::Optional) return first;
    if (first.size == 0) return evaluate(*expr.args[1]);
    return expr.name == ".or" ? first : first.items().front();
}

Value Evaluator::collection(const Expr& expr) {
    const bool isMap = expr.op == Op::Map;
    const std::span<Value> values = m_context.allocate(expr.args.size());
    std::size_t used = 0;
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
        const Value key = isMap ? evaluate(*expr.args[i++]) : Value{};
        Value value = key.isError() ? key : evaluate(*expr.args[i]);
        if (value.isError()) return value;
        if (expr.args[i]->isOptionalItem) {
            if (value.kind != Kind::Optional) return notOptional(m_context, isMap ? &key : nullptr, value);
            if (value.size == 0) continue;
            value = value.items().front();
        }
        // A key that is repeated keeps its last value.
        if (const auto earlier = isMap ? findEntry(m_context, values.first(used), key) : std::nullopt) {
            values[*earlier + 1] = value;
            continue;
        }
        if (isMap) values[used++] = key;
        values[used++] = value;
    }
    return Value::ofItems(values.first(used), isMap ? Kind::Map : Kind::List);
}

} // namespace stowage::cel
