#include "engine/manifest/saving/text_edits.hpp"

#include <fmt/format.h>
#include <iconv.h>

namespace stowage::manifest {
namespace {

Result<std::string> recoded(std::string_view bytes, const char* from, const char* to) {
    std::string out(2 * bytes.size(), '\0');
    char *source = const_cast<char*>(bytes.data()), *target = out.data();
    std::size_t unread = bytes.size(), room = out.size();
    iconv_t converter = iconv_open(to, from);
    const bool isWhole = iconv(converter, &source, &unread, &target, &room) == 0;
    iconv_close(converter);
    if (!isWhole) return failure(fmt::format("it is not valid {}", from));
    out.resize(out.size() - room);
    return out;
}

std::string withWindowsLineEnds(std::string_view text) {
    std::string out;
    for (const char c : text) (c == '\n' ? out += '\r' : out) += c;
    return out;
}

std::string editedUtf8(std::string_view bytes, std::string_view text, TextEdits edits) {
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

Result<std::string> editedAsSaved(std::string_view bytes, std::string_view text, TextEdits edits) {
    const char* encoding = bytes.starts_with("\xff\xfe")   ? "UTF-16LE"
                           : bytes.starts_with("\xfe\xff") ? "UTF-16BE"
                                                           : nullptr;
    if (!encoding) return editedUtf8(bytes, text, std::move(edits));
    return recoded(bytes, encoding, "UTF-8").and_then([&](const std::string& own) {
        return recoded(editedUtf8(own, text, std::move(edits)), "UTF-8", encoding);
    });
}

std::size_t startOfLine(std::string_view text, std::size_t at) {
    return text.substr(0, at).rfind('\n') + 1;
}

std::size_t endOfLine(std::string_view text, std::size_t at) {
    return std::min(text.find('\n', at), text.size());
}

} // namespace stowage::manifest
