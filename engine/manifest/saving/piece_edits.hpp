#pragma once

#include "engine/manifest/document/pieces.hpp"
#include "engine/manifest/saving/revision.hpp"

namespace stowage::manifest {

/// A YAML document of a file, or an item of a long list, with the objects that were read from it.
struct Stretch {
    Piece piece;
    std::span<const ManifestPtr> manifests;
    bool opensFile = false;
};

std::span<const ManifestPtr> successorsOf(const ManifestPtr& manifest, const Revision& revision);
/// Those that the revision touches, in order.
std::vector<Stretch> changedStretches(const SourceFile& file, const Revision& revision);
/// Their places count from the start of the stretch.
TextEdits editsOf(const Stretch& stretch, const Revision& revision);

} // namespace stowage::manifest
