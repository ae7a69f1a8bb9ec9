#include "engine/cel/runtime/value.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace stowage::cel {
namespace {

std::string shortest(double value, std::chars_format format) {
    std::array<char, 40> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

/// Go's `%g`.
std::string displayDouble(double value) {
    if (std::isnan(value)) return "NaN";
    if (std::isinf(value)) return value > 0 ? "+Inf" : "-Inf";
    const double magnitude = std::abs(value);
    const bool isFixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e6);
    return shortest(value, isFixed ? std::chars_format::fixed : std::chars_format::scientific);
}

} // namespace

std::string_view kindName(Kind kind) {
    static constexpr std::string_view kNames[] = {"null_type",
                                                  "bool",
                                                  "int",
                                                  "uint",
                                                  "double",
                                                  "string",
                                                  "bytes",
                                                  "list",
                                                  "map",
                                                  "optional_type",
                                                  "type",
                                                  "kubernetes.Quantity",
                                                  "kubernetes.Semver",
                                                  "google.protobuf.Duration",
                                                  "google.protobuf.Timestamp",
                                                  "net.IP",
                                                  "net.CIDR",
                                                  "kubernetes.URL",
                                                  "kubernetes.NamedFormat",
                                                  "error",
                                                  "dyn",
                                                  "any",
                                                  "kubernetes.DRADevice",
                                                  "dyn"};
    return kNames[static_cast<std::size_t>(kind)];
}

std::string display(const Value& value) {
    switch (value.kind) {
    case Kind::Null: return "null";
    case Kind::Bool: return value.is(true) ? "true" : "false";
    case Kind::Int: return std::to_string(value.integer);
    case Kind::Uint: return std::to_string(value.natural);
    case Kind::Double: return displayDouble(value.real);
    case Kind::String:
    case Kind::Bytes:
    case Kind::Semver: return std::string(value.text());
    case Kind::Quantity: return value.quantity().toString();
    case Kind::Duration: return spellDuration(value.integer);
    case Kind::Timestamp: return spellInstant(value.instant());
    case Kind::Type: return std::string(kindName(static_cast<Kind>(value.integer)));
    default: return std::string(kindName(value.kind));
    }
}

} // namespace stowage::cel
