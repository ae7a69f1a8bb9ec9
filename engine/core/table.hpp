#pragma once

#include "engine/core/id.hpp"
#include "engine/core/shared.hpp"

#include <array>
#include <bitset>
#include <cassert>
#include <iterator>
#include <memory>
#include <unordered_map>
#include <vector>

namespace stowage {

/// While one lives, no other thread uses the tables that this one does, and reading a row takes it out of sharing.
/// So a reference to a row sees later changes to it. Outside, it is good only until the row is first changed.
class Editing {
public:
    Editing() : m_wasOn(std::exchange(isOn, true)) {}
    Editing(const Editing&) = delete;
    Editing& operator=(const Editing&) = delete;
    ~Editing() { isOn = m_wasOn; }

private:
    template <typename, typename>
    friend class Table;

    [[gnu::tls_model("initial-exec")]] static inline constinit thread_local bool isOn = false;
    bool m_wasOn;
};

/// Rows are added and never removed, so an Id stays good for a whole run and in every copy of it. Copies share the
/// rows that neither has changed.
template <typename Row, typename RowId>
class Table {
public:
    Table() = default;
    Table(const Table& other)
        : m_branches(other.m_branches), m_size(other.m_size),
          m_loan(other.m_loan ? std::make_unique<Loan>(*other.m_loan) : nullptr) {}
    Table(Table&& other) noexcept { *this = std::move(other); }
    Table& operator=(const Table& other) { return *this = Table(other); }
    Table& operator=(Table&& other) noexcept {
        assert(m_lent.empty() && other.m_lent.empty());
        m_branches = std::move(other.m_branches);
        m_size = std::exchange(other.m_size, 0);
        m_loan = std::move(other.m_loan);
        return *this;
    }
    ~Table() { assert(m_lent.empty()); }

    RowId add(Row row) {
        const RowId id = nextId();
        if (m_loan) {
            m_loan->keep(id, std::move(row));
        } else {
            if (m_size % kRowsPerBranch == 0) m_branches.edit().emplace_back();
            place(id) = Shared<Row>(std::move(row));
        }
        ++m_size;
        return id;
    }
    RowId nextId() const { return RowId{static_cast<std::int32_t>(m_size)}; }
    std::size_t size() const { return m_size; }

    const Row& operator[](RowId id) const {
        if (m_loan) return m_loan->read(id);
        return Editing::isOn ? own(id) : peek(id);
    }
    Row& operator[](RowId id) {
        for (Loan* loan : m_lent) loan->save(id);
        return m_loan ? m_loan->own(id) : own(id);
    }
    /// Leaves the row shared, for a reader of many. The reference is good until the row is next used otherwise.
    const Row& peek(RowId id) const {
        if (m_loan) return m_loan->read(id);
        const auto at = static_cast<std::size_t>(id.index);
        assert(at < m_size);
        return *(*(*(*m_branches)[at / kRowsPerBranch])[at / kRowsPerLeaf % kLeavesPerBranch])[at % kRowsPerLeaf];
    }

    /// A copy that must not outlive this table, and for that leaves it its rows where they are.
    Table draft() const {
        if (!Editing::isOn) return *this;
        Table made;
        made.m_size = m_size;
        made.m_loan = std::make_unique<Loan>(*this);
        return made;
    }
    /// Takes every row out of sharing.
    void separate() {
        for (RowId id{0}; id != nextId(); ++id.index) (*this)[id];
    }

    template <typename Owner, typename Value>
    struct Iterator {
        using iterator_category = std::forward_iterator_tag;
        using value_type = Row;
        using difference_type = std::ptrdiff_t;
        using pointer = Value*;
        using reference = Value&;

        Owner* table = nullptr;
        RowId id;

        Value& operator*() const { return (*table)[id]; }
        Value* operator->() const { return &**this; }
        Iterator& operator++() { return ++id.index, *this; }
        Iterator operator++(int) { return {table, RowId{id.index++}}; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator<const Table, const Row> from(RowId id) const { return {this, id}; }
    Iterator<const Table, const Row> begin() const { return from(RowId{0}); }
    Iterator<const Table, const Row> end() const { return from(nextId()); }
    Iterator<Table, Row> begin() { return {this, RowId{0}}; }
    Iterator<Table, Row> end() { return {this, nextId()}; }

private:
    static constexpr std::size_t kRowsPerLeaf = 32, kLeavesPerBranch = 64;
    static constexpr std::size_t kRowsPerBranch = kRowsPerLeaf * kLeavesPerBranch;
    using Leaf = std::array<Shared<Row>, kRowsPerLeaf>;
    using Branch = std::array<Shared<Leaf>, kLeavesPerBranch>;

    /// What a draft has of its own: the rows that it or its lender has changed since it was made.
    class Loan {
    public:
        explicit Loan(const Table& lender) : m_lender(lender), m_rowsLent(lender.nextId()) {
            lender.m_lent.push_back(this);
        }
        Loan(const Loan& other)
            : m_lender(other.m_lender), m_rowsLent(other.m_rowsLent), m_rows(other.m_rows), m_mayOwn(other.m_mayOwn) {
            m_lender.m_lent.push_back(this);
        }
        Loan& operator=(const Loan&) = delete;
        ~Loan() { std::erase(m_lender.m_lent, this); }

        [[gnu::noinline]] const Row& read(RowId id) const {
            const auto kept = m_mayOwn[bitOf(id)] ? m_rows.find(id.index) : m_rows.end();
            return kept == m_rows.end() ? m_lender[id] : kept->second;
        }
        [[gnu::noinline]] Row& own(RowId id) {
            const auto kept = m_rows.find(id.index);
            return kept == m_rows.end() ? keep(id, m_lender[id]) : kept->second;
        }
        /// Before the lender changes the row.
        void save(RowId id) {
            if (id < m_rowsLent) own(id);
        }
        Row& keep(RowId id, Row row) {
            m_mayOwn.set(bitOf(id));
            return m_rows.emplace(id.index, std::move(row)).first->second;
        }

    private:
        static constexpr std::size_t kBits = 2048;
        static std::size_t bitOf(RowId id) { return static_cast<std::size_t>(id.index) % kBits; }

        const Table& m_lender;
        RowId m_rowsLent;
        std::unordered_map<std::int32_t, Row> m_rows;
        std::bitset<kBits> m_mayOwn;
    };

    Shared<Row>& place(RowId id) const {
        const auto at = static_cast<std::size_t>(id.index);
        Leaf& leaf = m_branches.edit()[at / kRowsPerBranch].edit()[at / kRowsPerLeaf % kLeavesPerBranch].edit();
        return leaf[at % kRowsPerLeaf];
    }
    [[gnu::noinline]] Row& own(RowId id) const {
        assert(static_cast<std::size_t>(id.index) < m_size);
        return place(id).edit();
    }

    mutable Shared<std::vector<Shared<Branch>>> m_branches;
    std::size_t m_size = 0;
    std::unique_ptr<Loan> m_loan; ///< Set for a draft, which has no branches.
    mutable std::vector<Loan*> m_lent;
};

} // namespace stowage
