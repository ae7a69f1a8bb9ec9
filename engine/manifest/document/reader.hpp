#pragma once

#include "engine/manifest/document/document.hpp"

#include <functional>
#include <string>
#include <vector>

namespace stowage::manifest {

/// On failure, every fault that was found, each as `file:line: object: field: what is wrong`.
template <typename T>
using Read = Result<T, Notices>;

/// One that has no place in a file.
inline tl::unexpected<Notices> fault(std::string message) {
    return tl::unexpected(Notices{{.severity = Severity::Error, .message = std::move(message)}});
}

struct ReadOptions {
    /// Whether a fault inside a folder fails the whole read, instead of skipping that file or object.
    bool strict = false;
    /// Told now and then, on the caller's thread, what share of a large file has been read. False stops the read.
    std::function<bool(double)> keepGoing;
};

/// Files (YAML or JSON, gzipped or not), folders, tar and zip archives, and `-` for standard input.
Read<Document> readPaths(const std::vector<std::string>& paths, const ReadOptions& options = {});
/// `name` stands for the file in messages.
Read<Document> readText(std::string text, std::string_view name);
/// An object that was made or edited as a tree.
Read<ManifestPtr> readValue(Value object, std::string_view name);

} // namespace stowage::manifest
