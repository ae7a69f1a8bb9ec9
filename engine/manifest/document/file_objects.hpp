#pragma once

#include "engine/manifest/document/document.hpp"

#include <functional>

namespace stowage::manifest {

/// The objects of one file, or of part of one, and its faults.
struct FileObjects {
    std::vector<ManifestPtr> manifests;
    Notices faults;
    /// As a SourceFile has it.
    std::shared_ptr<const std::string> text;

    void append(FileObjects other);
};

struct FileOrigin {
    Name file;
    /// A bundle holds all sorts of YAML and JSON. What does not even claim to be an object is no fault there.
    bool holdsOtherData = false;
    /// Once it has said no, part of the file is missing from its objects.
    std::function<bool(double)> keepGoing;
};

/// Gives other names to those that were named here and are alike. For when all the input has been read.
void tellTwinsApart(std::vector<SourceFile>& files);

/// A `List`, a typed list, or an array.
bool isListOfObjects(const Value& tree);
/// Takes a normalised text, or why there is none.
FileObjects objectsOfText(Result<std::string> text, const FileOrigin& origin);
/// An object, or a list of them.
FileObjects objectsOfTree(Value tree, Name file);

} // namespace stowage::manifest
