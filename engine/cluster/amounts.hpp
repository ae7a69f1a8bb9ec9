#pragma once

#include "engine/api/resources.hpp"

#include <cstdint>

namespace stowage::cluster {

/// Resources as the scheduler counts them: CPU in millicores, the rest in whole units, both rounded up.
class Amounts {
public:
    using Entry = std::pair<Name, std::int64_t>;

    Amounts() = default;
    explicit Amounts(const api::ResourceList& resources);

    std::int64_t operator[](Name resource) const {
        for (const Entry& entry : m_entries)
            if (entry.first == resource) return entry.second;
        return 0;
    }
    void add(Name resource, std::int64_t amount);
    void add(const Amounts& other, int sign);

    /// Only those that are not zero, in order of name.
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    bool operator==(const Amounts&) const = default;

private:
    std::vector<Entry> m_entries;
};

/// `500m`, `12.5Gi`, `8`: for people, so it may round.
std::string describeAmount(Name resource, std::int64_t amount);

} // namespace stowage::cluster
