#pragma once

#include "engine/manifest/traces/row_reader.hpp"
#include "engine/manifest/traces/trace.hpp"

namespace stowage::manifest::traces {

/// As GPU feature discovery spells a product in its label.
std::vector<std::string> readModels(RowReader& row);
/// Sets the job's pods, and what each asks for.
void readSize(RowReader& row, TraceJob& job);

} // namespace stowage::manifest::traces
