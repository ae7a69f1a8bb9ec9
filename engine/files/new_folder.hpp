#pragma once

#include "engine/files/whole_file.hpp"

#include <memory>

namespace stowage::files {

/// A path within a folder, and what the file there holds.
using FolderEntry = std::pair<std::string, std::shared_ptr<const std::string>>;

/// Fails unless the folder is empty or not there yet. Nor may it lie in one of `inputs`, which would then read it too.
Result<void> checkNewFolder(const std::string& folder, const std::vector<std::string>& inputs);
/// It replaces no file. If it fails, it takes away what it has made.
Result<void> writeNewFolder(const std::string& folder, const std::vector<FolderEntry>& entries,
                            Permissions permissions);

} // namespace stowage::files
