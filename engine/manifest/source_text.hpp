#pragma once

#include "engine/core/result.hpp"

#include <string>

namespace stowage::manifest {

/// The bytes of a file, or of standard input for `-`.
Result<std::string> readBytes(const std::string& path);
/// Undoes what saving and sending do to a text: gzip, UTF-16, a byte-order mark, Windows line ends. JSON also loses its
/// indentation. Every line keeps its number.
Result<std::string> normaliseText(std::string_view bytes);

struct FileContent {
    std::string bytes;
    bool isArchive = false;
};
/// An archive as it is. A text is normalised as it is read, so that its bytes are never all in memory.
Result<FileContent> readContent(const std::string& path);

/// YAML in flow style opens with a bracket too, but seldom quotes its first key.
bool startsLikeJson(std::string_view text);

} // namespace stowage::manifest
