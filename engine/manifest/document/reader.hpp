#pragma once

#include "engine/manifest/document/document.hpp"

#include <string>

namespace stowage::manifest {

/// On failure, every fault that was found, each as `file:line: object: field: what is wrong`.
template <typename T>
using Read = Result<T, Notices>;

/// One that has no place in a file.
inline tl::unexpected<Notices> fault(std::string message) {
    return tl::unexpected(Notices{{.severity = Severity::Error, .message = std::move(message)}});
}

/// YAML or JSON, in UTF-8. `name` stands for the file in messages.
Read<Document> readText(std::string text, std::string_view name);
/// An object that was made or edited as a tree.
Read<ManifestPtr> readValue(Value object, std::string_view name);

} // namespace stowage::manifest
