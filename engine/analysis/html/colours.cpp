#include "engine/analysis/html/colours.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::analysis::html {

Colours::Colours(const std::vector<std::pair<Name, double>>& sizes) {
    std::vector<std::size_t> named(sizes.size());
    std::iota(named.begin(), named.end(), 0);
    std::ranges::stable_sort(named, std::greater(), [&sizes](std::size_t i) { return sizes[i].second; });
    named.resize(std::min(named.size(), kMostNamed));
    std::ranges::sort(named);
    for (const std::size_t i : named) {
        m_indexes[sizes[i].first] = m_legend.size();
        m_legend.emplace_back(sizes[i].first.str(), fmt::format("s{}", m_legend.size()));
    }
    m_legend.emplace_back("others", "rest");
}

Colours Colours::ofTenants(const simulation::Frame& frame) {
    std::vector<std::pair<Name, double>> sizes;
    for (const simulation::TenantView& tenant : frame.tenants)
        if (tenant.gpuSeconds + tenant.gpus > 0) sizes.emplace_back(tenant.name, tenant.gpuSeconds + tenant.gpus);
    return Colours(sizes);
}

std::size_t Colours::indexOf(Name name) const {
    const auto found = m_indexes.find(name);
    return found == m_indexes.end() ? m_legend.size() - 1 : found->second;
}

} // namespace stowage::analysis::html
