#include "engine/api/resources.hpp"

#include <algorithm>

namespace stowage::api {

const Quantity* ResourceList::find(Name resource) const {
    const auto found = std::ranges::find(m_entries, resource, &Entry::first);
    return found == m_entries.end() ? nullptr : &found->second;
}

Quantity ResourceList::amountOf(Name resource) const {
    const Quantity* amount = find(resource);
    return amount ? *amount : Quantity();
}

Quantity& ResourceList::operator[](Name resource) {
    auto at = std::ranges::lower_bound(m_entries, resource, {}, &Entry::first);
    if (at == m_entries.end() || at->first != resource) at = m_entries.emplace(at, resource, Quantity());
    return at->second;
}

void ResourceList::add(const ResourceList& other) {
    for (const auto& [resource, amount] : other) (*this)[resource] += amount;
}

void ResourceList::subtract(const ResourceList& other) {
    for (const auto& [resource, amount] : other) (*this)[resource] -= amount;
}

void ResourceList::raiseTo(const ResourceList& other) {
    for (const auto& [resource, amount] : other) {
        Quantity& mine = (*this)[resource];
        mine = std::max(mine, amount);
    }
}

void ResourceList::fillFrom(const ResourceList& other) {
    for (const auto& [resource, amount] : other)
        if (!find(resource)) (*this)[resource] = amount;
}

bool isExtendedResource(Name resource) {
    const std::string_view name = resource.view();
    return name.find('/') != std::string_view::npos && name.find("kubernetes.io/") == std::string_view::npos &&
           !name.starts_with("requests.");
}

bool isHugePages(Name resource) {
    return resource.view().starts_with("hugepages-");
}

} // namespace stowage::api
