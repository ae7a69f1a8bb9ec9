#include "engine/cel/library/arithmetic.hpp"
#include "engine/cel/library/library.hpp"
#include "engine/cel/library/sorting.hpp"
#include "engine/cel/runtime/compare.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

bool isOrdered(const Value& value) {
    return value.isNumber() || isOneOf(kindName(value.kind), kOrdered);
}

bool isGreater(const Call& call, const Value& left, const Value& right) {
    call.context.work(left.size / 16);
    return std::is_gt(order(left, right));
}

Value isSorted(const Call& call) {
    const std::span<const Value> items = call[0].items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!isOrdered(items[i])) return Value::noOverload();
        if (i > 0 && isGreater(call, items[i - 1], items[i])) return Value::ofBool(false);
    }
    return Value::ofBool(true);
}

template <bool IsMax>
Value extreme(const Call& call) {
    if (call[0].size == 0) return Value::error(IsMax ? "max called on empty list" : "min called on empty list");
    Value best = call[0].items().front();
    for (const Value& item : call[0].items()) {
        if (!isOrdered(item)) return Value::noOverload();
        if (IsMax ? isGreater(call, item, best) : isGreater(call, best, item)) best = item;
    }
    return best;
}

template <Kind Number>
Value sum(const Call& call) {
    Value total = Number == Kind::Double ? Value::ofDouble(0) : Value{.kind = Number};
    for (const Value& item : call[0].items()) {
        total = item.kind == Number ? calculate('+', total, item) : Value::noOverload();
        if (total.isError()) break;
    }
    return total;
}

template <bool IsBackwards>
Value indexInList(const Call& call) {
    const std::span<const Value> items = call[0].items();
    for (std::size_t step = 0; step < items.size(); ++step) {
        const std::size_t i = IsBackwards ? items.size() - 1 - step : step;
        if (equal(call.context, items[i], call[1]).is(true)) return Value::ofSize(i);
    }
    return Value::ofInt(-1);
}

/// Lets one selector serve an attribute that is a single value on some devices and a list on others.
Value includes(const Call& call) {
    const bool isList = call[0].kind == Kind::List;
    return Value::ofBool(isList ? indexInList<false>(call).integer >= 0
                                : equal(call.context, call[0], call[1]).is(true));
}

Value slice(const Call& call) {
    const std::int64_t start = call[1].integer;
    const std::int64_t end = call[2].integer;
    const auto refuse = [&](std::string_view why) {
        return call.context.error("cannot slice({}, {}), {}", start, end, why);
    };
    if (start < 0 || end < 0) return refuse("negative indexes not supported");
    if (start > end) return refuse("start index must be less than or equal to end index");
    if (end > call[0].size) return refuse(fmt::format("list is length {}", call[0].size));
    return Value::ofItems(call[0].items().first(call[2].natural).subspan(call[1].natural));
}

void flattenInto(std::vector<Value>& flat, const Call& call, const Value& list, int depth) {
    call.context.visit(depth);
    call.context.work(list.items().size_bytes());
    for (const Value& item : list.items()) {
        if (item.kind == Kind::List && depth < call.integerOr(1, 1)) {
            flattenInto(flat, call, item, depth + 1);
        } else {
            flat.push_back(item);
        }
    }
}

Value flatten(const Call& call) {
    if (call.integerOr(1, 1) < 0) return Value::error("level must be non-negative");
    std::vector<Value> flat;
    flattenInto(flat, call, call[0], 0);
    return call.context.list(flat);
}

Value distinct(const Call& call) {
    const std::span<Value> kept = call.context.allocate(call[0].size);
    std::size_t used = 0;
    for (const Value& item : call[0].items())
        if (!contains(call.context, kept.first(used), item)) kept[used++] = item;
    return Value::ofItems(kept.first(used));
}

Value reverse(const Call& call) {
    const std::span<Value> reversed = call.context.allocate(call[0].size);
    std::ranges::reverse_copy(call[0].items(), reversed.begin());
    return Value::ofItems(reversed);
}

Value range(const Call& call) {
    if (call[0].integer < 0)
        return call.context.error("lists.range: size must be non-negative, got {}", call[0].integer);
    const std::span<Value> numbers = call.context.allocate(call[0].natural);
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = Value::ofSize(i);
    return Value::ofItems(numbers);
}

/// How many items of the list numbered `part` are in the other.
std::size_t countShared(const Call& call, std::size_t part) {
    const auto isShared = [&](const Value& item) { return contains(call.context, call[1 - part].items(), item); };
    call.context.work(call[part].size);
    return static_cast<std::size_t>(std::ranges::count_if(call[part].items(), isShared));
}

bool isSubset(const Call& call, std::size_t part) {
    return countShared(call, part) == call[part].size;
}

constexpr Definition kLists[] = {
    {".isSorted", "list(T) -> bool", isSorted, Cost::Items, ResultSize::Unknown, kOrdered},
    {".min", "list(T) -> T", extreme<false>, Cost::Items, ResultSize::Unknown, kOrdered},
    {".max", "list(T) -> T", extreme<true>, Cost::Items, ResultSize::Unknown, kOrdered},
    {".sum", "list(int) -> int", sum<Kind::Int>, Cost::Items},
    {".sum", "list(uint) -> uint", sum<Kind::Uint>, Cost::Items},
    {".sum", "list(double) -> double", sum<Kind::Double>, Cost::Items},
    {".sum", "list(duration) -> duration", sum<Kind::Duration>, Cost::Items},
    {".indexOf", "list(A) A -> int", indexInList<false>, Cost::Items},
    {".lastIndexOf", "list(A) A -> int", indexInList<true>, Cost::Items},
    {".includes", "dyn dyn -> bool", includes, Cost::Includes},
    {".slice", "list(A) int int -> list(A)", slice, Cost::NewList, ResultSize::Slice},
    {".flatten", "list(list(A)) -> list(A)", flatten, Cost::Flatten, ResultSize::Same},
    {".flatten", "list(dyn) int -> list(dyn)", flatten, Cost::Flatten, ResultSize::Same},
    {".distinct", "list(A) -> list(A)", distinct, Cost::Square, ResultSize::Square},
    {".reverse", "list(A) -> list(A)", reverse, Cost::NewList, ResultSize::Same},
    {".sort", "list(T) -> list(T)",
     [](const Call& call) { return sortByKeys(call.context, call[0].items(), call[0].items()); }, Cost::Square,
     ResultSize::Square, kOrdered},
    {"lists.range", "int -> list(int)", range, Cost::NewList, ResultSize::Count},
    {"sets.contains", "list(A) list(A) -> bool", [](const Call& call) { return Value::ofBool(isSubset(call, 1)); },
     Cost::Pairs},
    {"sets.equivalent", "list(A) list(A) -> bool",
     [](const Call& call) { return Value::ofBool(isSubset(call, 0) && isSubset(call, 1)); }, Cost::PairsTwice},
    {"sets.intersects", "list(A) list(A) -> bool",
     [](const Call& call) { return Value::ofBool(countShared(call, 0) > 0); }, Cost::Pairs},
};

} // namespace

std::span<const Definition> listFunctions() {
    return kLists;
}

} // namespace stowage::cel
