#pragma once

#include "engine/files/encoding.hpp"
#include "engine/manifest/traces/table.hpp"

namespace stowage::files {

/// A file, gzipped or not, or `-` for standard input. A byte-order mark wins over `encoding`.
manifest::Read<manifest::traces::Table> readTable(const std::string& path, const std::string& encoding = kUtf8);
/// By its ending: `.csv`, `.tsv` or `.psv`, gzipped or not.
bool isTablePath(std::string_view path);

} // namespace stowage::files
