#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace stowage::cel {

/// Upstream counts in 64 bits and stops at the top. Unlike infinity, this times zero is zero.
constexpr double kUnbounded = 0x1p64;

/// Bounds on the characters of a string, or the members of a collection.
struct Extent {
    double least = 0;
    double most = kUnbounded;

    static Extent exactly(double size) { return {size, size}; }
    Extent covering(const Extent& other) const { return {std::min(least, other.least), std::max(most, other.most)}; }
};

/// The extents of a collection's keys and values. Upstream follows these one level down and no further.
struct MemberExtents {
    bool isList = false;
    Extent key, value;
};

/// A part of the variable `device`. The API limits the size of each.
enum class Place : std::uint8_t {
    Elsewhere,
    Device,
    Driver,
    AttributeDomains,
    CapacityDomains,
    Attributes,
    Capacities,
    Attribute,
    Capacity,
    Domain,
    Id,
};

/// What can be told of an expression without a device.
struct Estimate {
    double cost = 0;
    std::optional<Extent> extent;
    std::optional<MemberExtents> members;
    Place place = Place::Elsewhere;

    Extent bounds() const { return extent.value_or(Extent{}); }
    double most() const { return bounds().most; }
};

/// The members of a collection that may hold those of either.
inline std::optional<MemberExtents> membersOfEither(const Estimate& left, const Estimate& right) {
    if (!left.members || !right.members) return std::nullopt;
    return MemberExtents{left.members->isList, left.members->key.covering(right.members->key),
                         left.members->value.covering(right.members->value)};
}

} // namespace stowage::cel
