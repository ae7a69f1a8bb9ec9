#include "engine/files/new_folder.hpp"

#include "engine/files/folder.hpp"

#include <fmt/format.h>

namespace stowage::files {
namespace {

/// A link that leads nowhere is something too.
bool isTaken(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

Result<void> makeFolders(const std::filesystem::path& folder, std::vector<std::filesystem::path>& made) {
    std::error_code error;
    if (folder.empty() || std::filesystem::is_directory(folder, error)) return {};
    if (const Result<void> above = makeFolders(folder.parent_path(), made); !above) return above;
    if (std::filesystem::create_directory(folder, error)) made.push_back(folder);
    if (error) return failure("cannot make it: " + error.message());
    return {};
}

} // namespace

Result<void> checkNewFolder(const std::string& folder, const std::vector<std::string>& inputs) {
    std::error_code error;
    if (isTaken(folder) && !std::filesystem::is_directory(folder, error)) return failure("it is not a folder");
    if (isTaken(folder) && !std::filesystem::is_empty(folder, error))
        return failure(error ? "cannot read it: " + error.message() : "it is not empty, and nothing is written over");
    for (const std::string& input : inputs)
        if (std::filesystem::is_directory(input, error) && liesIn(realPath(folder), realPath(input)))
            return failure(fmt::format("it lies in {}, and would be read as a part of that", input));
    return {};
}

Result<void> writeNewFolder(const std::string& folder, const std::vector<FolderEntry>& entries,
                            Permissions permissions) {
    Result<void> written = checkNewFolder(folder, {});
    std::vector<std::filesystem::path> made;
    for (const auto& [name, text] : entries) {
        const std::filesystem::path path = std::filesystem::path(folder) / name;
        const auto isStillFree = [&path]() -> Result<void> {
            if (isTaken(path)) return failure("another program has put a file there");
            return {};
        };
        const auto print = [&text = text](const TextSink& sink) { return sink(*text); };
        if (written) written = makeFolders(path.parent_path(), made);
        if (written) written = printWholeFile(path, print, permissions, isStillFree);
        if (written) made.push_back(path);
    }
    std::error_code ignored;
    for (auto path = made.rbegin(); !written && path != made.rend(); ++path) std::filesystem::remove(*path, ignored);
    return written;
}

} // namespace stowage::files
