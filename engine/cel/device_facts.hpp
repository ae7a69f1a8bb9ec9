#pragma once

#include "engine/core/name.hpp"
#include "engine/core/quantity.hpp"

#include <cstdint>
#include <variant>
#include <vector>

namespace stowage::cel {

/// A semantic version, as written.
struct VersionText {
    Name text;

    bool operator==(const VersionText&) const = default;
};

using AttributeValue = std::variant<std::int64_t, bool, Name, VersionText>;

/// The name of an attribute or capacity. One written without a domain has its driver's.
struct QualifiedName {
    Name domain;
    Name id;

    auto operator<=>(const QualifiedName&) const = default;
};

struct Attribute {
    QualifiedName name;
    std::vector<AttributeValue> values; ///< Exactly one, unless it is a list.
    bool isList = false;
};

struct Capacity {
    QualifiedName name;
    Quantity value;
};

/// All that a selector can see of a device.
struct DeviceFacts {
    Name driver;
    std::vector<Attribute> attributes;
    std::vector<Capacity> capacities;
    bool allowMultipleAllocations = false;
};

} // namespace stowage::cel
