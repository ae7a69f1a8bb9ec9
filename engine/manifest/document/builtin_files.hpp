#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace stowage::manifest {

/// A text file of resources/ or samples/, compiled into the programs so that they need no installed data.
struct BuiltinFile {
    std::string_view path; ///< From the top of the repository: `samples/tour.yaml`.
    std::string_view text;
};

/// In order of path. Defined in a file that the build generates.
std::span<const BuiltinFile> builtinFiles();

inline std::vector<BuiltinFile> builtinFilesUnder(std::string_view prefix) {
    std::vector<BuiltinFile> files;
    for (const BuiltinFile& file : builtinFiles())
        if (file.path.starts_with(prefix)) files.push_back(file);
    return files;
}

} // namespace stowage::manifest
