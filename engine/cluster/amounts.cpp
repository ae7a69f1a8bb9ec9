#include "engine/cluster/amounts.hpp"

#include "engine/api/names.hpp"

#include <algorithm>
#include <array>

namespace stowage::cluster {

Amounts::Amounts(const api::ResourceList& resources) {
    // 64 PiB. Scores multiply an amount by 100, which must still fit in 64 bits.
    constexpr std::int64_t kMost = std::int64_t{1} << 56;
    for (const auto& [resource, quantity] : resources)
        if (quantity.sign() > 0)
            m_entries.emplace_back(
                resource, std::min(kMost, resource == api::names::kCpu ? quantity.millis() : quantity.units()));
}

void Amounts::add(Name resource, std::int64_t amount) {
    auto at = std::ranges::find(m_entries, resource, &Entry::first);
    if (at == m_entries.end())
        at = m_entries.emplace(std::ranges::lower_bound(m_entries, resource, {}, &Entry::first), resource, 0);
    // Wraps rather than overflows, so that taking an amount away always undoes adding it.
    at->second = static_cast<std::int64_t>(static_cast<std::uint64_t>(at->second) + static_cast<std::uint64_t>(amount));
    if (at->second == 0) m_entries.erase(at);
}

void Amounts::add(const Amounts& other, int sign) {
    for (const auto& [resource, amount] : other) add(resource, sign * amount);
}

std::string describeAmount(Name resource, std::int64_t amount) {
    if (resource == api::names::kCpu) return fmt::format("{:g}", static_cast<double>(amount) / 1000);
    if (resource != api::names::kMemory && resource != api::names::kEphemeralStorage && !api::isHugePages(resource))
        return std::to_string(amount);
    constexpr std::array kUnits{"", "Ki", "Mi", "Gi", "Ti", "Pi"};
    auto value = static_cast<double>(amount);
    std::size_t unit = 0;
    for (; value >= 1024 && unit + 1 < kUnits.size(); ++unit) value /= 1024;
    return fmt::format("{:.4g}{}", value, kUnits[unit]);
}

} // namespace stowage::cluster
