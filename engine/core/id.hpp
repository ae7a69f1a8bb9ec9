#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace stowage {

/// An index into one table, which the compiler keeps apart from indexes into others.
template <typename Tag>
struct Id {
    std::int32_t index = -1;

    explicit operator bool() const { return index >= 0; }
    auto operator<=>(const Id&) const = default;
};

/// Rows are added and never removed, so an Id stays good for a whole run and in every copy of it.
template <typename Row, typename RowId>
class Table {
public:
    RowId add(Row row) {
        m_rows.push_back(std::move(row));
        return RowId{static_cast<std::int32_t>(m_rows.size() - 1)};
    }
    RowId nextId() const { return RowId{static_cast<std::int32_t>(m_rows.size())}; }
    const Row& operator[](RowId id) const { return m_rows[static_cast<std::size_t>(id.index)]; }
    Row& operator[](RowId id) { return m_rows[static_cast<std::size_t>(id.index)]; }

    std::size_t size() const { return m_rows.size(); }
    auto begin() const { return m_rows.begin(); }
    auto end() const { return m_rows.end(); }
    auto begin() { return m_rows.begin(); }
    auto end() { return m_rows.end(); }

private:
    std::vector<Row> m_rows;
};

} // namespace stowage
