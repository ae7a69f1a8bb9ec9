#pragma once

#include <string>
#include <vector>

namespace stowage::analysis {

using TextRow = std::vector<std::string>;

/// Columns like kubectl's, and an empty line. The first row is the heading; with no other, there is nothing.
std::string tabulate(std::vector<TextRow> rows);

} // namespace stowage::analysis
