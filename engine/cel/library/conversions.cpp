#include "engine/cel/library/library.hpp"
#include "engine/cel/runtime/characters.hpp"
#include "engine/core/text.hpp"
#include "engine/core/utf8.hpp"

namespace stowage::cel {
namespace {

Value unreadable(const Call& call, Kind wanted) {
    return call.context.error("type conversion error from 'string' to '{}'", kindName(wanted));
}

/// The argument's text without a leading plus, which Go accepts before a signed number.
std::string_view signedText(const Call& call) {
    const std::string_view text = call[0].text();
    call.context.work(text.size());
    return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

Value same(const Call& call) {
    return call[0];
}

Value toInt(const Call& call) {
    const Value& from = call[0];
    const Value overflow = Value::error("integer overflow");
    if (from.kind == Kind::Uint) return from.integer < 0 ? overflow : Value::ofInt(from.integer);
    if (from.kind == Kind::Double)
        return from.real > -0x1p63 && from.real < 0x1p63 ? Value::ofInt(static_cast<std::int64_t>(from.real))
                                                         : overflow;
    const auto parsed = parseWhole<std::int64_t>(signedText(call));
    return parsed ? Value::ofInt(*parsed) : unreadable(call, Kind::Int);
}

Value toUint(const Call& call) {
    const Value& from = call[0];
    const Value overflow = Value::error("unsigned integer overflow");
    if (from.kind == Kind::Int) return from.integer < 0 ? overflow : Value::ofUint(from.natural);
    if (from.kind == Kind::Double)
        return from.real >= 0 && from.real < 0x1p64 ? Value::ofUint(static_cast<std::uint64_t>(from.real)) : overflow;
    call.context.work(from.size);
    const auto parsed = parseWhole<std::uint64_t>(from.text());
    return parsed ? Value::ofUint(*parsed) : unreadable(call, Kind::Uint);
}

Value toDouble(const Call& call) {
    if (call[0].kind == Kind::Int) return Value::ofDouble(static_cast<double>(call[0].integer));
    if (call[0].kind == Kind::Uint) return Value::ofDouble(static_cast<double>(call[0].natural));
    const std::optional<double> parsed = parseDouble(signedText(call));
    return parsed ? Value::ofDouble(*parsed) : unreadable(call, Kind::Double);
}

Value toBool(const Call& call) {
    const bool isTrue = isOneOf(call[0].text(), "1 t T true True TRUE");
    const bool isFalse = isOneOf(call[0].text(), "0 f F false False FALSE");
    return isTrue != isFalse ? Value::ofBool(isTrue) : unreadable(call, Kind::Bool);
}

Value bytesToString(const Call& call) {
    if (findInvalidUtf8(call[0].text())) return Value::error("invalid UTF-8 in bytes, cannot convert to string");
    return Value::ofText(call[0].text());
}

constexpr Definition kConversions[] = {
    {"int", "int -> int", same},
    {"int", "T -> int", toInt, Cost::Unit, ResultSize::Unknown, "uint double string"},
    {"uint", "uint -> uint", same},
    {"uint", "T -> uint", toUint, Cost::Unit, ResultSize::Unknown, "int double string"},
    {"double", "double -> double", same},
    {"double", "T -> double", toDouble, Cost::Unit, ResultSize::Unknown, "int uint string"},
    {"bool", "bool -> bool", same},
    {"bool", "string -> bool", toBool},
    {"string", "string -> string", same},
    {"string", "bytes -> string", bytesToString, Cost::Scan, ResultSize::Part},
    {"string", "T -> string", [](const Call& call) { return call.context.text(display(call[0])); }, Cost::Unit,
     ResultSize::Unknown, "bool int uint double duration timestamp"},
    {"bytes", "bytes -> bytes", same},
    {"bytes", "string -> bytes", [](const Call& call) { return Value::ofText(call[0].text(), Kind::Bytes); },
     Cost::Scan, ResultSize::Encoded},
    {"dyn", "A -> dyn", same},
    {"type", "A -> type(A)", [](const Call& call) { return Value::ofType(call[0].kind); }},
};

} // namespace

std::span<const Definition> conversionFunctions() {
    return kConversions;
}

} // namespace stowage::cel
