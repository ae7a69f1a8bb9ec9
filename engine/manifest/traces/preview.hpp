#pragma once

#include "engine/manifest/traces/trace.hpp"

namespace stowage::manifest::traces {

/// A trace in few words, for someone to check before it is imported.
struct Preview {
    std::string summary; ///< `12 jobs of 3 tenants over 2d, with 96 GPUs in all`
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;
};

Preview previewOf(const Trace& trace, std::size_t mostRows);
/// The same as text, under the mapping.
std::string previewText(const Table& table, const Mapping& mapping, const Trace& trace);

} // namespace stowage::manifest::traces
