#include "engine/cel/library/sorting.hpp"
#include "engine/cel/runtime/evaluator.hpp"
#include "engine/cel/runtime/maps.hpp"

namespace stowage::cel {
namespace {

constexpr std::uint64_t kStepCost = 2;

/// The name of upstream's Go type, which its messages give away.
std::string_view goTypeName(Kind kind) {
    switch (kind) {
    case Kind::Bool: return "types.Bool";
    case Kind::Int: return "types.Int";
    case Kind::String: return "types.String";
    case Kind::Semver: return "cel.Semver";
    default: return kindName(kind);
    }
}

/// Adds the entries of `map`; the result is an error or null.
Value mergeEntries(Context& context, std::vector<Value>& entries, const Value& map) {
    if (map.kind != Kind::Map) return Value::noOverload();
    const std::span<const Value> added = entriesOf(context, map);
    context.work(added.size_bytes());
    for (std::size_t i = 0; i < added.size(); i += 2) {
        if (findEntry(context, entries, added[i]))
            return context.error("insert failed: key {} already exists", display(added[i]));
        entries.insert(entries.end(), {added[i], added[i + 1]});
    }
    return {};
}

} // namespace

Value Evaluator::optionalMap(const Expr& expr) {
    const Value optional = evaluate(expr.subject());
    if (optional.isError()) return optional;
    if (optional.kind != Kind::Optional)
        return m_context.error("no such overload: hasValue({})", kindName(optional.kind));
    if (optional.size == 0) return optional;
    m_variables[expr.slot] = optional.items().front();
    const Value result = evaluate(expr.body());
    return result.isError() || expr.op == Op::OptFlatMap ? result : m_context.some(result);
}

Value Evaluator::comprehension(const Expr& expr) {
    const Value subject = evaluate(expr.subject());
    if (subject.isError()) return subject;
    const bool isMap = subject.kind == Kind::Map;
    if (!isMap && subject.kind != Kind::List) {
        if (expr.variables.size() == 2)
            return m_context.error("unsupported comprehension range type: {}", goTypeName(subject.kind));
        return m_context.error("got '{}', expected iterable type", goTypeName(subject.kind));
    }
    const Range range{isMap ? entriesOf(m_context, subject) : subject.items(), isMap};
    if (expr.op == Op::All || expr.op == Op::Exists) return quantify(expr, range);
    if (expr.op == Op::ExistsOne) return existsOne(expr, range);
    const Value result = transform(expr, range);
    if (expr.op != Op::SortBy || result.isError()) return result;
    return isMap ? Value::noOverload() : sortByKeys(m_context, range.values, result.items());
}

void Evaluator::enter(const Expr& expr, const Range& range, std::size_t position) {
    m_context.charge(kStepCost);
    const Value key = range.isMap ? range.values[2 * position] : Value::ofSize(position);
    const Value& value = range.values[range.isMap ? 2 * position + 1 : position];
    const bool takesBoth = expr.variables.size() == 2;
    m_variables[expr.slot] = takesBoth || range.isMap ? key : value;
    if (takesBoth) m_variables[expr.slot + 1] = value;
}

Value Evaluator::quantify(const Expr& expr, const Range& range) {
    const bool decisive = expr.op == Op::Exists;
    Value result = Value::ofBool(!decisive);
    for (std::size_t i = 0; i < range.size(); ++i) {
        enter(expr, range, i);
        const Value value = evaluate(expr.body());
        if (value.is(decisive)) return value;
        if (value.kind != Kind::Bool && !result.isError()) result = conditionError(value);
    }
    return result;
}

Value Evaluator::existsOne(const Expr& expr, const Range& range) {
    Value error;
    std::size_t count = 0;
    for (std::size_t i = 0; i < range.size(); ++i) {
        enter(expr, range, i);
        const Value value = evaluate(expr.body());
        if (value.kind != Kind::Bool) error = conditionError(value);
        if (value.is(true)) ++count;
    }
    return error.isError() ? error : Value::ofBool(count == 1);
}

Value Evaluator::transform(const Expr& expr, const Range& range) {
    // As upstream, the walk goes on after an error: the filter's last is reported, or else the body's first.
    Value error;
    std::vector<Value> values;
    for (std::size_t i = 0; i < range.size(); ++i) {
        enter(expr, range, i);
        const Value keep = expr.filter() ? evaluate(*expr.filter()) : Value::ofBool(true);
        if (keep.kind != Kind::Bool) error = conditionError(keep);
        if (error.isError() || keep.is(false)) continue;
        const Value value = evaluate(expr.body());
        if (value.isError()) {
            error = value;
        } else if (expr.op == Op::TransformMapEntry) {
            error = mergeEntries(m_context, values, value);
        } else {
            if (expr.op == Op::TransformMap) values.push_back(m_variables[expr.slot]);
            values.push_back(value);
        }
    }
    return error.isError() ? error : m_context.list(values, expr.type.kind);
}

} // namespace stowage::cel
