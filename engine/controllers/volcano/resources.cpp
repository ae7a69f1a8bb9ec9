#include "engine/controllers/volcano/resources.hpp"

#include "engine/api/names.hpp"

#include <algorithm>

namespace stowage::controllers::volcano {

void Resources::grow(int size) {
    m_size = size;
    if (size > kNear) m_far.resize(static_cast<std::size_t>(size - kNear));
}

Resources Resources::beyond(const Resources& other) const {
    Resources excess = *this;
    for (int i = 0; i < m_size; ++i) excess.at(i) = std::max(0.0, (*this)[i] - other[i]);
    return excess;
}

bool Resources::isAtMost(const Resources& other) const {
    for (int i = 0; i < m_size; ++i)
        if ((*this)[i] - other[i] >= kLeastAmount) return false;
    return true;
}

bool Resources::isEmpty() const {
    return !overlaps(*this);
}

bool Resources::overlaps(const Resources& other) const {
    for (int i = 0; i < m_size; ++i)
        if (i != kPods && (*this)[i] >= kLeastAmount && other[i] >= kLeastAmount) return true;
    return false;
}

double Resources::shareOf(const Resources& whole) const {
    double share = 0;
    for (int i = 0; i < m_size; ++i)
        if (whole[i] >= kLeastAmount) share = std::max(share, (*this)[i] / whole[i]);
    return share;
}

Dimensions::Dimensions() : m_names{api::names::kCpu, api::names::kMemory, api::names::kPods} {}

int Dimensions::of(Name resource) {
    if (const auto known = std::ranges::find(m_names, resource); known != m_names.end())
        return static_cast<int>(known - m_names.begin());
    const std::string_view text = resource.view();
    const bool isQuotaName = text.starts_with("requests.") || text.starts_with("limits.") || text.starts_with("count/");
    if (isQuotaName || (text.find('/') == std::string_view::npos && !api::isHugePages(resource) &&
                        resource != api::names::kEphemeralStorage))
        return -1;
    m_names.push_back(resource);
    return size() - 1;
}

std::string Dimensions::describe(int dimension, double amount) const {
    constexpr double kMost = 1e18;
    const Name name = nameOf(dimension);
    const double units = std::clamp(amount / fromAmount(dimension, 1), 0.0, kMost);
    if (api::isExtendedResource(name)) return fmt::format("{:.6g} {}", units, name);
    return fmt::format("{} {}", cluster::describeAmount(name, static_cast<std::int64_t>(units)), name);
}

Resources Dimensions::read(const cluster::Amounts& amounts) {
    Resources read;
    for (const auto& [resource, amount] : amounts)
        if (const int dimension = of(resource); dimension >= 0) read.at(dimension) = fromAmount(dimension, amount);
    return read;
}

Resources Dimensions::read(const api::ResourceList& resources) {
    Resources read;
    for (const auto& [resource, quantity] : resources)
        if (const int dimension = of(resource); dimension >= 0)
            read.at(dimension) = static_cast<double>(scaleOf(dimension) == 1 ? quantity.units() : quantity.millis());
    return read;
}

} // namespace stowage::controllers::volcano
