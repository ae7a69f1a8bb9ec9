#pragma once

#include "engine/manifest/document/document.hpp"

#include <optional>
#include <string>
#include <vector>

// A file is cut into its objects before it is parsed. So a dump of a gigabyte is never one tree, every core can take a
// share, and an object can be kept as the text that it was.

namespace stowage::manifest {

struct Piece {
    std::string_view text;
    int line = 1;
    Excerpt::Form form = Excerpt::Form::YamlDocument;
};

/// A top-level value.
struct Section {
    Piece whole;
    /// Of its `items`, or of itself if it is a JSON array.
    std::vector<Piece> items;

    /// The text without those items.
    std::string shell() const;
    /// From a line of the shell to that of the file.
    int lineInFile(int line) const;
};

/// As kubectl cuts them. Comments that stand alone stay with the next document, so that saving keeps them.
std::vector<Piece> yamlDocuments(std::string_view text, int firstLine);
/// It cuts by brackets or by indentation, and checks nothing. A null character must follow the text.
std::vector<Section> cutIntoSections(std::string_view text);
/// The item as a document of its own, comments included. Empty if it is not a map in block style.
std::optional<std::string> unindented(std::string_view yamlItem);

} // namespace stowage::manifest
