#pragma once

#include "engine/manifest/document/reader.hpp"

namespace stowage::manifest {

struct Converted {
    Document document;
    Notices losses; ///< The details that the release has no place for.
};

/// Rewrites the files of a document in the API versions of Kubernetes 1.`minor`. What needs no change keeps its text.
/// It fails on whatever that release cannot express.
Read<Converted> convert(const Document& document, int minor);

} // namespace stowage::manifest
