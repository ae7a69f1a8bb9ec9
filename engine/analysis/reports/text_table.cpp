#include "engine/analysis/reports/text_table.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::analysis {

std::string tabulate(std::vector<TextRow> rows) {
    if (rows.size() < 2) return {};
    std::vector<std::size_t> widths(rows[0].size());
    for (TextRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i] = row[i].empty() ? "<none>" : printable(row[i]);
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    std::string text;
    for (const TextRow& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            text += i + 1 < row.size() ? fmt::format("{:{}}", row[i], widths[i] + 3) : row[i] + "\n";
    return text + "\n";
}

} // namespace stowage::analysis
