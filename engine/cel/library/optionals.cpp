#include "engine/cel/library/library.hpp"

namespace stowage::cel {
namespace {

bool isZero(const Value& value) {
    switch (value.kind) {
    case Kind::Null:
    case Kind::Bool:
    case Kind::Int:
    case Kind::Duration:
    case Kind::Uint: return value.integer == 0;
    case Kind::Timestamp: return value.instant().seconds == Instant::kFirstSecond && value.instant().nanos == 0;
    case Kind::Double: return value.real == 0;
    case Kind::String:
    case Kind::Bytes:
    case Kind::List:
    case Kind::Map: return value.size == 0;
    default: return false;
    }
}

Value contentOf(const Call& call) {
    return call[0].size > 0 ? call[0].items().front() : Value::error("optional.none() dereference");
}

Value firstOf(const Call& call) {
    return call[0].size > 0 ? Value::ofItems(call[0].items().first(1), Kind::Optional) : Value::none();
}

Value lastOf(const Call& call) {
    return call[0].size > 0 ? Value::ofItems(call[0].items().last(1), Kind::Optional) : Value::none();
}

Value unwrap(const Call& call) {
    const std::span<Value> contents = call.context.allocate(call[0].size);
    std::size_t used = 0;
    for (const Value& item : call[0].items()) {
        if (item.kind != Kind::Optional) return call.context.error("value {} is not optional", display(item));
        if (item.size > 0) contents[used++] = item.items().front();
    }
    return Value::ofItems(contents.first(used));
}

constexpr Definition kOptionals[] = {
    {"_[?_]", "list(A) int -> optional(A)", nullptr},
    {"_[?_]", "map(A,B) A -> optional(B)", nullptr},
    {"_[?_]", "optional(list(A)) int -> optional(A)", nullptr},
    {"_[?_]", "optional(map(A,B)) A -> optional(B)", nullptr},
    {"_[_]", "optional(list(A)) int -> optional(A)", nullptr},
    {"_[_]", "optional(map(A,B)) A -> optional(B)", nullptr},
    {".or", "optional(A) optional(A) -> optional(A)", nullptr},
    {".orValue", "optional(A) A -> A", nullptr},
    {"optional.of", "A -> optional(A)", [](const Call& call) { return call.context.some(call[0]); }},
    {"optional.ofNonZeroValue", "A -> optional(A)",
     [](const Call& call) { return isZero(call[0]) ? Value::none() : call.context.some(call[0]); }},
    {"optional.none", "-> optional(A)", [](const Call&) { return Value::none(); }},
    {".hasValue", "optional(A) -> bool", [](const Call& call) { return Value::ofBool(call[0].size > 0); }},
    {".value", "optional(A) -> A", contentOf},
    {".first", "list(A) -> optional(A)", firstOf},
    {".last", "list(A) -> optional(A)", lastOf},
    {"optional.unwrap", "list(optional(A)) -> list(A)", unwrap},
    {".unwrapOpt", "list(optional(A)) -> list(A)", unwrap},
};

} // namespace

std::span<const Definition> optionalFunctions() {
    return kOptionals;
}

} // namespace stowage::cel
