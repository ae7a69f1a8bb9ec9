#pragma once

#include "engine/manifest/document/reader.hpp"

#include <functional>
#include <string>
#include <vector>

namespace stowage::files {

struct ReadOptions {
    /// Whether a fault inside a folder fails the whole read, instead of skipping that file or object.
    bool strict = false;
    /// Told now and then, on the caller's thread, what share of a large file has been read. False stops the read.
    std::function<bool(double)> keepGoing;
};

/// Files (YAML or JSON, gzipped or not), folders, tar and zip archives, and `-` for standard input.
manifest::Read<manifest::Document> readPaths(const std::vector<std::string>& paths, const ReadOptions& options = {});

} // namespace stowage::files
