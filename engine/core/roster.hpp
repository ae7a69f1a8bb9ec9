#pragma once

#include "engine/core/shared.hpp"

#include <cstdint>
#include <vector>

#include <boost/dynamic_bitset.hpp>

namespace stowage {

/// A set of the rows of one table, a bit for each, that is quick to copy and to go through.
template <typename RowId>
class Roster {
public:
    void set(RowId id, bool isIn) {
        const auto at = static_cast<std::size_t>(id.index);
        if (has(id) == isIn) return;
        if (at / kPageSize >= m_pages.size()) m_pages.resize(at / kPageSize + 1, Shared(Page(kPageSize)));
        m_pages[at / kPageSize].edit()[at % kPageSize] = isIn;
        m_size += isIn ? 1 : -1;
    }
    bool has(RowId id) const {
        const auto at = static_cast<std::size_t>(id.index);
        return at / kPageSize < m_pages.size() && (*m_pages[at / kPageSize])[at % kPageSize];
    }
    std::size_t size() const { return static_cast<std::size_t>(m_size); }
    bool empty() const { return m_size == 0; }

    /// In order of id.
    std::vector<RowId> list() const {
        std::vector<RowId> ids;
        ids.reserve(size());
        for (std::size_t page = 0; page < m_pages.size(); ++page)
            for (std::size_t at = m_pages[page]->find_first(); at != Page::npos; at = m_pages[page]->find_next(at))
                ids.push_back(RowId{static_cast<std::int32_t>(page * kPageSize + at)});
        return ids;
    }

private:
    using Page = boost::dynamic_bitset<std::uint64_t>;
    static constexpr std::size_t kPageSize = 16'384;

    std::vector<Shared<Page>> m_pages;
    std::ptrdiff_t m_size = 0;
};

} // namespace stowage
