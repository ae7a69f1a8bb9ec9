#pragma once

#include "engine/manifest/traces/mapping.hpp"

#include <map>

namespace stowage::manifest::traces {

/// Reads a table's cells by their roles. What one cell leaves open (a decimal mark, the order of a date, a unit) it
/// settles from all the rest. A bad cell records a fault and reads as absent, so that one pass finds every fault.
class RowReader {
public:
    RowReader(const Table& table, const Mapping& mapping);

    /// Moves to the next row, or the first. False after the last, and once there are faults enough to show.
    bool next();
    const Mapping& mapping() const { return m_mapping; }
    int line() const { return m_table.lines[m_row]; }

    bool has(Role role) const { return m_mapping[role].index >= 0; }
    bool isPerPod(Role role) const { return m_mapping.amountsArePerPod || columnOf(role).isPerPod; }
    std::string_view text(Role role) const { return m_table.cell(m_row, m_mapping[role].index); }
    /// In ones or bytes.
    std::optional<double> amount(Role role) { return amount(role, text(role)); }
    /// The same, of a part of its cell.
    std::optional<double> amount(Role role, std::string_view text);
    /// In seconds.
    std::optional<double> span(Role role);
    /// In seconds, from 1970 or from the start of the trace.
    std::optional<double> moment(Role role);

    /// `what` follows the cell's text.
    void fail(Role role, std::string_view what);
    /// Said once, with the number of rows that it holds for, and the `amounts` of the first.
    void note(std::string_view what, Severity severity = Severity::Warning, std::string amounts = {});
    void noteOfTable(std::string message, Severity severity = Severity::Warning, int column = -1);
    const Notices& faults() const { return m_faults; }
    Notices notes() const;

private:
    struct ColumnFacts {
        std::optional<double> unit;
        bool isPerPod = false;
    };
    struct RepeatedNote {
        Severity severity = Severity::Warning;
        int firstLine = 0;
        std::string amounts;
        int rows = 0;
    };

    const ColumnFacts& columnOf(Role role) const { return m_columns[static_cast<std::size_t>(role)]; }
    void findConventions();
    /// The bare numbers in a column, if it has no unit.
    std::vector<double> bareNumbers(Role role) const;
    void guessMemoryUnit();
    void guessMomentUnit(Role role);
    std::optional<double> checked(Role role, const Result<double>& value);

    const Table& m_table;
    Mapping m_mapping;
    std::array<ColumnFacts, kRoles.size()> m_columns;
    std::size_t m_row = std::string::npos;
    Notices m_faults;
    Notices m_notes;
    std::map<std::string, RepeatedNote, std::less<>> m_tallies;
};

} // namespace stowage::manifest::traces
