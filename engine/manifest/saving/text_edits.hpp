#pragma once

#include "engine/core/text_sink.hpp"

#include <string>
#include <vector>

namespace stowage::manifest {

/// What takes the place of a stretch of a text.
struct TextEdit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};
/// In order of place. They do not overlap.
using TextEdits = std::vector<TextEdit>;

/// False if the sink wanted no more.
bool printEdited(std::string_view text, const TextEdits& edits, const TextSink& sink);
std::string edited(std::string_view text, const TextEdits& edits);
/// Makes in a file's own UTF-8 `bytes` the edits of the `text` that they were read as. So its byte-order mark and the
/// end of each line stay.
std::string editedAsSaved(std::string_view bytes, std::string_view text, TextEdits edits);

std::size_t startOfLine(std::string_view text, std::size_t at);
/// Where its newline is, or else the end of the text.
std::size_t endOfLine(std::string_view text, std::size_t at);

} // namespace stowage::manifest
