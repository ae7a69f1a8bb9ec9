#include "engine/manifest/traces/row_reader.hpp"

#include "engine/core/text.hpp"
#include "engine/manifest/traces/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace stowage::manifest::traces {
namespace {

constexpr std::size_t kMostFaults = 20;
constexpr std::array kMoments{Role::Submit, Role::Start, Role::End};

bool isNoTime(std::string_view text) {
    return text.empty() ||
           (text[0] > '9' &&
            isOneOf(slugOf(text), "none unknown n-a na nan nat null unlimited infinite partition-limit invalid")) ||
           text == "-";
}

} // namespace

RowReader::RowReader(const Table& table, const Mapping& mapping)
    : m_table(table), m_mapping(mapping), m_notes(table.notes) {
    for (std::size_t role = 0; role < kRoles.size(); ++role) {
        const Column& column = mapping.columns[role];
        if (column.index < 0) continue;
        const Heading heading = readHeading(table.header[column.index], kRoles[role].measure);
        m_columns[role] = {unitSize(column.unit.empty() ? heading.unit : column.unit, kRoles[role].measure),
                           heading.isPerPod};
    }
    findConventions();
    guessMemoryUnit();
    if (mapping.format == Format::Slurm && !bareNumbers(Role::Limit).empty()) {
        m_columns[static_cast<std::size_t>(Role::Limit)].unit = unitSize("min", Measure::Time);
        noteOfTable("its numbers have no unit, and are taken as minutes, as Slurm does; --unit sets another",
                    Severity::Warning, mapping[Role::Limit].index);
    }
    for (const Role role : {Role::Duration, Role::Limit})
        if (mapping.format == Format::Jobs && !bareNumbers(role).empty())
            noteOfTable("its numbers have no unit, and are taken as seconds; --unit sets another", Severity::Warning,
                        mapping[role].index);
    for (const Role role : kMoments) guessMomentUnit(role);
}

void RowReader::findConventions() {
    std::set<char> marks;
    std::set<DateOrder> orders;
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        for (std::size_t role = 0; role < kRoles.size(); ++role) {
            if (kRoles[role].measure == Measure::Text) continue;
            const std::string_view cell = m_table.cell(row, m_mapping.columns[role].index);
            if (const auto mark = decimalMarkOf(cell)) marks.insert(*mark);
            if (const auto order = dateOrderOf(cell)) orders.insert(*order);
        }
    }
    if (!m_mapping.dates && !orders.empty()) m_mapping.dates = *orders.begin();
    if (!m_mapping.decimalMark && marks.size() == 1) m_mapping.decimalMark = *marks.begin();
}

std::vector<double> RowReader::bareNumbers(Role role) const {
    std::vector<double> numbers;
    for (std::size_t row = 0; has(role) && !columnOf(role).unit && row < m_table.rows(); ++row)
        if (const auto amount =
                parseAmount(m_table.cell(row, m_mapping[role].index), infoOf(role).measure, m_mapping.decimalMark);
            amount && !amount->hasUnit && amount->value > 0)
            numbers.push_back(amount->value);
    return numbers;
}

void RowReader::guessMemoryUnit() {
    std::optional<double>& unit = m_columns[static_cast<std::size_t>(Role::Memory)].unit;
    if (!unit && m_mapping.format == Format::Slurm) unit = unitSize("Mi", Measure::Bytes);
    const std::vector<double> numbers = bareNumbers(Role::Memory);
    if (numbers.empty()) return;
    const double most = std::ranges::max(numbers);
    const std::string_view guess = most < 4096 ? "Gi" : most < 1e8 ? "Mi" : "B";
    unit = unitSize(guess, Measure::Bytes);
    noteOfTable(fmt::format("its numbers have no unit, and by their size are taken as {}; --unit sets another", guess),
                Severity::Warning, m_mapping[Role::Memory].index);
}

void RowReader::guessMomentUnit(Role role) {
    // A spreadsheet counts days from 1900, and these are its years 2000 and 2100.
    constexpr double kFirstSerial = 36'526, kLastSerial = 73'051, kMillisFrom1970 = 1e11;
    const std::vector<double> numbers = bareNumbers(role);
    if (numbers.empty() || m_mapping.format == Format::OpenbPods) return;
    const auto [least, most] = std::ranges::minmax(numbers);
    std::optional<double>& unit = m_columns[static_cast<std::size_t>(role)].unit;
    if (least > kMillisFrom1970) unit = unitSize("ms", Measure::Time);
    const int column = m_mapping[role].index;
    if (least < kFirstSerial || most > kLastSerial)
        return noteOfTable(fmt::format("its numbers have no unit, and are taken as {}; --unit sets another",
                                       unit ? "milliseconds" : "seconds"),
                           Severity::Warning, column);
    if (std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); })) {
        m_faults.push_back({Severity::Error,
                            {m_table.file, m_table.lines[0]},
                            m_table.columnName(column),
                            "its numbers can be seconds or a spreadsheet's dates: give it the unit s or d (--unit)"});
        return;
    }
    unit = unitSize("d", Measure::Time);
    noteOfTable("its numbers are taken as a spreadsheet's dates; --unit sets another unit", Severity::Warning, column);
}

bool RowReader::next() {
    return m_faults.size() < kMostFaults && ++m_row < m_table.rows();
}

std::optional<double> RowReader::checked(Role role, const Result<double>& value) {
    // Each is far above anything real, and keeps what is made of it within 64 bits.
    const Measure measure = infoOf(role).measure;
    const bool isSpan = role == Role::Duration || role == Role::Limit;
    const double most = measure == Measure::Bytes ? 1e18 : measure == Measure::Count ? 1e8 : isSpan ? 3e9 : 1e12;
    if (value && *value <= most) return *value;
    fail(role, value ? "is too large" : value.error());
    return std::nullopt;
}

std::optional<double> RowReader::amount(Role role, std::string_view text) {
    if (text.empty()) return std::nullopt;
    // Only a locale with decimal commas groups thousands with points, and it does not separate cells with commas.
    const bool hasDecimalPoint = m_table.separator != ';' && text.find(',') == std::string_view::npos;
    const auto mark = !m_mapping.decimalMark && hasDecimalPoint ? '.' : m_mapping.decimalMark;
    return checked(role, parseAmount(text, infoOf(role).measure, mark).map([&](const Amount& amount) {
        return amount.value * (amount.hasUnit ? 1 : columnOf(role).unit.value_or(1));
    }));
}

std::optional<double> RowReader::span(Role role) {
    const std::string_view cell = text(role);
    if (isNoTime(cell)) return std::nullopt;
    if (cell[0] == '-' || parseAmount(cell, Measure::Time, '.')) return amount(role);
    return checked(role, parseSpan(cell, m_mapping.format == Format::Slurm ? 60 : columnOf(role).unit.value_or(0)));
}

std::optional<double> RowReader::moment(Role role) {
    const std::string_view cell = text(role);
    if (isNoTime(cell)) return std::nullopt;
    if (looksLikeDate(cell)) return checked(role, parseDate(cell, m_mapping.dates));
    if (parseAmount(cell, Measure::Time, '.') || parseSpan(cell, 3600)) return span(role);
    fail(role, "is not a time such as 2026-01-31 09:00:00, nor a number of seconds");
    return std::nullopt;
}

void RowReader::fail(Role role, std::string_view what) {
    m_faults.push_back({Severity::Error,
                        {m_table.file, line()},
                        m_table.columnName(m_mapping[role].index),
                        fmt::format("{} {}", inQuotes(text(role)), what)});
}

void RowReader::note(std::string_view what, Severity severity, std::string amounts) {
    auto tally = m_tallies.find(what);
    if (tally == m_tallies.end())
        tally = m_tallies.emplace(what, RepeatedNote{severity, line(), std::move(amounts)}).first;
    ++tally->second.rows;
}

void RowReader::noteOfTable(std::string message, Severity severity, int column) {
    m_notes.push_back({severity,
                       {m_table.file, m_table.headerLine},
                       column < 0 ? "" : m_table.columnName(column),
                       std::move(message)});
}

Notices RowReader::notes() const {
    Notices notes = m_notes;
    for (const auto& [what, tally] : m_tallies) {
        std::string where = tally.amounts.empty() ? "here" : "here " + tally.amounts;
        if (tally.rows > 1)
            where += fmt::format("{} and in {}", tally.amounts.empty() ? "" : ",", countOf(tally.rows - 1, "more row"));
        notes.push_back({tally.severity,
                         {m_table.file, tally.firstLine},
                         {},
                         where == "here" ? what : fmt::format("{} ({})", what, where)});
    }
    std::ranges::stable_sort(notes, {}, &Notice::severity);
    return notes;
}

} // namespace stowage::manifest::traces
