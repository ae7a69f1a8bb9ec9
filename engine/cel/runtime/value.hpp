#pragma once

#include "engine/cel/runtime/instant.hpp"
#include "engine/core/quantity.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace stowage::cel {

/// What a value or a type is. Those from Dyn on exist only while types are checked.
enum class Kind : std::uint8_t {
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    List,
    Map,
    Optional,
    Type,
    Quantity,
    Semver,
    Duration,
    Timestamp,
    Ip,
    Cidr,
    Url,
    Format,
    Error,
    Dyn,
    Any, ///< An attribute, where none can be a list. Like dyn, but for macros and `format`.
    Device,
    Variable
};

/// How a map or a quantity is held.
enum class Form : std::uint8_t {
    Plain,            ///< A map of keys and values in turn, or a quantity that upstream holds as an integer.
    Device,           ///< The variable `device`.
    AttributeDomains, ///< `device.attributes`, over all of the device's attributes.
    CapacityDomains,  ///< `device.capacity`, likewise.
    Attributes,       ///< One domain: the device's attributes, from the first in that domain.
    Capacities,       ///< Likewise.
    Stored,           ///< A device's quantity, which upstream reads from its canonical spelling.
    Fractional,       ///< A quantity that upstream holds with decimal places, even if they are all zero.
};

/// A value owns nothing: it points into the device, the compiled expression or the evaluation's memory.
/// Errors are values too, because `&&`, `||` and some macros absorb them.
struct Value {
    Kind kind = Kind::Null;
    Form form = Form::Plain;
    bool isSum = false;     ///< A quantity that came from `add` or `sub`.
    std::uint32_t size = 0; ///< Bytes of text, or elements behind `data`.
    union {
        std::int64_t integer = 0; ///< Also a bool, nanoseconds, and the Kind that a type stands for.
        std::uint64_t natural;
        double real;
        const void* data;
    };

    static Value ofBool(bool value) { return {.kind = Kind::Bool, .integer = value}; }
    static Value ofInt(std::int64_t value) { return {.kind = Kind::Int, .integer = value}; }
    static Value ofSize(std::size_t value) { return ofInt(static_cast<std::int64_t>(value)); }
    static Value ofUint(std::uint64_t value) { return {.kind = Kind::Uint, .natural = value}; }
    static Value ofDouble(double value) { return {.kind = Kind::Double, .real = value}; }
    static Value ofDuration(std::int64_t nanos) { return {.kind = Kind::Duration, .integer = nanos}; }
    static Value ofType(Kind value) { return {.kind = Kind::Type, .integer = static_cast<std::int64_t>(value)}; }
    static Value over(Kind kind, const void* data, std::size_t size, Form form = Form::Plain) {
        return {.kind = kind, .form = form, .size = static_cast<std::uint32_t>(size), .data = data};
    }
    static Value ofText(std::string_view text, Kind kind = Kind::String) {
        return over(kind, text.data(), text.size());
    }
    static Value ofItems(std::span<const Value> items, Kind kind = Kind::List) {
        return over(kind, items.data(), items.size());
    }
    static Value none() { return over(Kind::Optional, nullptr, 0); }
    static Value error(std::string_view message) { return ofText(message, Kind::Error); }
    static Value noOverload() { return error("no such overload"); }

    bool isError() const { return kind == Kind::Error; }
    bool isNumber() const { return kind == Kind::Int || kind == Kind::Uint || kind == Kind::Double; }
    bool is(bool truth) const { return kind == Kind::Bool && (integer != 0) == truth; }
    /// Of a string, bytes, a version or an error.
    std::string_view text() const { return {static_cast<const char*>(data), size}; }
    template <typename T>
    std::span<const T> elements() const {
        return {static_cast<const T*>(data), size};
    }
    /// Of a list, an optional (none or one), or a plain map.
    std::span<const Value> items() const { return elements<Value>(); }
    const Quantity& quantity() const { return *static_cast<const Quantity*>(data); }
    const Instant& instant() const { return *static_cast<const Instant*>(data); }
};

/// The name that upstream's messages use.
std::string_view kindName(Kind kind);
/// A scalar as Go prints it; anything else, by the name of its type.
std::string display(const Value& value);

} // namespace stowage::cel
