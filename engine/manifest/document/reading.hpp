#pragma once

#include "engine/manifest/document/document.hpp"

#include <functional>

namespace stowage::manifest {

/// The objects of one file, or of part of one, and its faults.
struct Reading {
    std::vector<ManifestPtr> manifests;
    Notices faults;
    /// As a SourceFile has it.
    std::shared_ptr<const std::string> text;

    void append(Reading other);
};

struct Origin {
    Name file;
    /// A bundle holds all sorts of YAML and JSON. What does not even claim to be an object is no fault there.
    bool holdsOtherData = false;
    /// Once it has said no, part of the file is missing from the reading.
    std::function<bool(double)> keepGoing;
};

/// Gives other names to those that were named here and are alike. For when all the input has been read.
void tellTwinsApart(std::vector<SourceFile>& files);

/// A `List`, a typed list, or an array.
bool isListOfObjects(const Value& tree);
/// Takes what normaliseText gives.
Reading readFileText(Result<std::string> text, const Origin& origin);
/// An object, or a list of them.
Reading readTree(Value tree, Name file);

} // namespace stowage::manifest
