#include "engine/manifest/saving/text_edits.hpp"

#include <algorithm>

namespace stowage::manifest {
namespace {

std::string withWindowsLineEnds(std::string_view text) {
    std::string out;
    for (const char c : text) (c == '\n' ? out += '\r' : out) += c;
    return out;
}

} // namespace

bool printEdited(std::string_view text, const TextEdits& edits, const TextSink& sink) {
    // In parts, so that a long write shows progress and can be stopped.
    constexpr std::size_t kPart = 4 << 20;
    std::size_t at = 0;
    const auto copyUpTo = [&](std::size_t end) {
        for (; at < end; at = std::min(end, at + kPart))
            if (!sink(text.substr(at, std::min(kPart, end - at)))) return false;
        return true;
    };
    for (const TextEdit& edit : edits) {
        if (!copyUpTo(edit.begin) || !sink(edit.text)) return false;
        at = edit.end;
    }
    return copyUpTo(text.size());
}

std::string edited(std::string_view text, const TextEdits& edits) {
    std::string out;
    printEdited(text, edits, [&out](std::string_view part) {
        out += part;
        return true;
    });
    return out;
}

std::string editedAsSaved(std::string_view bytes, std::string_view text, TextEdits edits) {
    const bool isFromWindows = bytes.substr(0, bytes.find('\n')).ends_with('\r');
    std::size_t inText = 0, inBytes = bytes.starts_with("\xef\xbb\xbf") ? 3 : 0;
    const auto reach = [&](std::size_t offset) {
        for (; inText < offset; ++inText) inBytes += text[inText] == '\n' && bytes.substr(inBytes, 2) == "\r\n" ? 2 : 1;
        return inBytes;
    };
    for (TextEdit& edit : edits) {
        edit.begin = reach(edit.begin);
        edit.end = reach(edit.end);
        if (isFromWindows) edit.text = withWindowsLineEnds(edit.text);
    }
    return edited(bytes, edits);
}

std::size_t startOfLine(std::string_view text, std::size_t at) {
    return text.substr(0, at).rfind('\n') + 1;
}

std::size_t endOfLine(std::string_view text, std::size_t at) {
    return std::min(text.find('\n', at), text.size());
}

} // namespace stowage::manifest
