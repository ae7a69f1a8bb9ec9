#pragma once

#include "engine/manifest/document/document.hpp"
#include "engine/manifest/saving/text_edits.hpp"

#include <unordered_map>

namespace stowage::manifest {

/// What has become of the objects of some files.
struct Revision {
    /// What stands in the place of each that has changed or gone, or has new ones before it.
    std::unordered_map<const Manifest*, std::vector<ManifestPtr>> successors;
    std::vector<ManifestPtr> appended;
};

/// An object that a later one of the files replaced stays as it is, and goes when that one does.
Revision revisionOf(std::span<const SourceFile> files, const Document& document);

/// The least that makes the text of a file, which must have one, say the revision. What is appended goes to its end.
TextEdits textEditsOf(const SourceFile& file, const Revision& revision);
/// The files as one YAML text. False if the sink wanted no more.
bool printRevised(std::span<const SourceFile> files, const Revision& revision, const TextSink& sink);
std::string revisedText(std::span<const SourceFile> files, const Revision& revision);

} // namespace stowage::manifest
