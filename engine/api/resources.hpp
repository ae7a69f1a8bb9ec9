#pragma once

#include "engine/core/name.hpp"
#include "engine/core/quantity.hpp"

#include <utility>
#include <vector>

namespace stowage::api {

/// Amounts by resource name, in order of name.
class ResourceList {
public:
    using Entry = std::pair<Name, Quantity>;

    const Quantity* find(Name resource) const;
    Quantity amountOf(Name resource) const;
    /// Adds the resource, at zero, if it is absent.
    Quantity& operator[](Name resource);

    void add(const ResourceList& other);
    void subtract(const ResourceList& other);
    void raiseTo(const ResourceList& other);
    /// Takes from `other` the resources that are absent here.
    void fillFrom(const ResourceList& other);

    bool empty() const { return m_entries.empty(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    bool operator==(const ResourceList&) const = default;

private:
    std::vector<Entry> m_entries;
};

struct ResourceRequirements {
    ResourceList requests;
    ResourceList limits;

    bool operator==(const ResourceRequirements&) const = default;
};

/// A name with a domain other than kubernetes.io, such as `nvidia.com/gpu`.
bool isExtendedResource(Name resource);
bool isHugePages(Name resource);

} // namespace stowage::api
