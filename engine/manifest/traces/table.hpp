#pragma once

#include "engine/manifest/document/reader.hpp"

namespace stowage::manifest::traces {

/// As many as a run can hold pods.
constexpr std::size_t kMostRows = 1'000'000;

/// The cells of a CSV file, trimmed. Rows that hold no data are left out.
struct Table {
    Name file;
    char separator = ',';
    int headerLine = 1;
    std::vector<std::string> header;
    std::vector<int> lines;              ///< Where each row starts.
    std::vector<std::string_view> cells; ///< Row by row, as many for each as the header has.
    std::shared_ptr<const std::string> text;
    Notices notes; ///< Of rows that were skipped or filled up.

    std::size_t rows() const { return lines.size(); }
    /// Empty for column -1.
    std::string_view cell(std::size_t row, int column) const {
        return column < 0 ? std::string_view() : cells[row * header.size() + static_cast<std::size_t>(column)];
    }
    /// `column 3 (gpus)`
    std::string columnName(int column) const;
};

/// Takes normalised UTF-8, and finds the separator and the header by itself. `name` stands for the file in messages.
Read<Table> parseTable(std::string source, std::string_view name);

} // namespace stowage::manifest::traces
