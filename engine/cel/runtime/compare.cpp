#include "engine/cel/runtime/compare.hpp"

#include "engine/cel/runtime/maps.hpp"
#include "engine/cel/runtime/version.hpp"

#include <algorithm>

namespace stowage::cel {
namespace {

double asDouble(const Value& number) {
    if (number.kind == Kind::Double) return number.real;
    return number.kind == Kind::Int ? static_cast<double>(number.integer) : static_cast<double>(number.natural);
}

__int128_t asWide(const Value& number) {
    return number.kind == Kind::Int ? __int128_t{number.integer} : __int128_t{number.natural};
}

// As upstream, a pair of members that cannot be compared does not make two collections differ.
bool sameItems(Context& context, const Value& left, const Value& right, int depth) {
    return std::ranges::equal(left.items(), right.items(), [&](const Value& one, const Value& other) {
        return !equal(context, one, other, depth + 1).is(false);
    });
}

bool sameEntries(Context& context, const Value& left, const Value& right, int depth) {
    const std::span<const Value> entries = entriesOf(context, left);
    if (entries.size() != entriesOf(context, right).size()) return false;
    for (std::size_t i = 0; i < entries.size(); i += 2) {
        const std::optional<Value> other = lookUp(context, right, entries[i], depth + 1);
        if (!other || equal(context, entries[i + 1], *other, depth + 1).is(false)) return false;
    }
    return true;
}

} // namespace

Value equal(Context& context, const Value& left, const Value& right, int depth) {
    context.visit(depth);
    if (left.isNumber()) return Value::ofBool(order(left, right) == std::partial_ordering::equivalent);
    if (left.kind != right.kind) {
        const bool isStrict = left.kind == Kind::Quantity || left.kind == Kind::Semver ||
                              (left.kind >= Kind::Ip && left.kind <= Kind::Format);
        return isStrict && right.kind != Kind::Null ? Value::noOverload() : Value::ofBool(false);
    }
    switch (left.kind) {
    case Kind::String:
    case Kind::Bytes:
    case Kind::Ip:
    case Kind::Cidr:
        context.work(std::min(left.size, right.size) / 16);
        return Value::ofBool(left.text() == right.text());
    case Kind::Timestamp: return Value::ofBool(std::is_eq(order(left, right)));
    case Kind::Url:
    case Kind::List:
    case Kind::Optional: return Value::ofBool(sameItems(context, left, right, depth));
    case Kind::Map: return Value::ofBool(sameEntries(context, left, right, depth));
    // Upstream returns a sum by pointer, and then does not recognise it on the right of `==`.
    case Kind::Quantity: return right.isSum ? Value::noOverload() : Value::ofBool(left.quantity() == right.quantity());
    case Kind::Semver:
        context.work(left.size + right.size);
        return Value::ofBool(compareVersions(left.text(), right.text()) == 0);
    default: return Value::ofBool(left.integer == right.integer);
    }
}

bool contains(Context& context, std::span<const Value> items, const Value& wanted) {
    return std::ranges::any_of(items, [&](const Value& item) { return equal(context, wanted, item).is(true); });
}

std::partial_ordering order(const Value& left, const Value& right) {
    if (left.isNumber() && right.isNumber()) {
        if (left.kind == Kind::Double || right.kind == Kind::Double) return asDouble(left) <=> asDouble(right);
        return asWide(left) <=> asWide(right);
    }
    if (left.kind != right.kind) return std::partial_ordering::unordered;
    if (left.kind == Kind::Bool || left.kind == Kind::Duration) return left.integer <=> right.integer;
    if (left.kind == Kind::Timestamp) return left.instant().totalNanos() <=> right.instant().totalNanos();
    if (left.kind == Kind::String || left.kind == Kind::Bytes) return left.text() <=> right.text();
    return std::partial_ordering::unordered;
}

} // namespace stowage::cel
