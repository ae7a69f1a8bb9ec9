#pragma once

#include "engine/core/notice.hpp"
#include "engine/core/result.hpp"

#include <filesystem>

namespace stowage::files {

bool isManifestFile(std::filesystem::path path);
/// Whether its name, or that of a folder above it, starts with a dot.
bool isHidden(const std::filesystem::path& path);
/// Whether it lies in a support bundle or a must-gather, which hold all sorts of files.
bool isOfBundle(std::string_view path);

struct FolderListing {
    std::vector<std::string> files; ///< In order of path.
    Notices faults;                 ///< What could hold manifests, and cannot be read.
};

/// Links are followed. A file that several paths lead to is listed once, under a path with as few links as any.
Result<FolderListing> manifestFilesUnder(const std::string& folder);
/// Those of a folder, or else the path itself.
std::vector<std::string> filesAt(const std::string& path);

} // namespace stowage::files
