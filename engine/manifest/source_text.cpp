#include "engine/manifest/source_text.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <zlib.h>

namespace stowage::manifest {
namespace {

constexpr std::size_t kMostBytes = std::size_t{2} << 30;
constexpr std::size_t kBlock = std::size_t{1} << 16;

auto tooLarge() {
    return failure("it is larger than the limit of 2 GiB");
}

Result<std::string> gunzip(std::string& bytes) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) return failure("cannot start to unpack it");
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanUp(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());

    std::string text, block(kBlock, '\0');
    while (text.size() <= kMostBytes) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        text.append(block, 0, block.size() - stream.avail_out);
        if (status == Z_STREAM_END && stream.avail_in == 0) return text;
        if (status == Z_STREAM_END)
            inflateReset(&stream); // Several files were joined.
        else if (status != Z_OK)
            return failure("its gzip data is damaged or cut short");
    }
    return tooLarge();
}

void appendUtf8(std::string& text, char32_t point) {
    const int extra = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    constexpr unsigned kLead[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(kLead[extra] | (point >> (6 * extra)));
    for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((point >> (6 * i)) & 0x3F));
}

/// Windows PowerShell's `>` writes UTF-16.
std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) {
        const auto first = static_cast<unsigned char>(bytes[at]), second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(bigEndian ? first << 8 | second : second << 8 | first);
    };
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        char32_t point = unitAt(at);
        if (point >= 0xD800 && point < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            point = 0x10000 + ((point & 0x3FF) << 10) + (unitAt(at) & 0x3FF);
        }
        appendUtf8(text, point);
    }
    return text;
}

void useUnixLineEnds(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r')
            text[kept++] = text[at];
        else if (text[at + 1] != '\n')
            text[kept++] = '\n';
    }
    text.resize(kept);
}

/// `kubectl cluster-info dump` prints each container's log between its lists. The lines stay, empty.
void blankOutLogs(std::string& text) {
    constexpr std::string_view kStart = "==== START logs for container ", kEnd = "==== END logs for container ";
    for (std::size_t from = text.find(kStart); from != std::string::npos; from = text.find(kStart, from + 1)) {
        if (from > 0 && text[from - 1] != '\n') continue;
        const std::size_t to = std::min(text.find('\n', text.find(kEnd, from)), text.size());
        for (; from < to; ++from)
            if (text[from] != '\n') text[from] = ' ';
    }
}

} // namespace

Result<std::string> readBytes(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                                 [](std::FILE* file) { return std::fclose(file); });
    std::FILE* file = path == "-" ? stdin : opened.get();
    if (!file) return failure(fmt::format("cannot open it: {}", std::strerror(errno)));

    std::error_code sizeUnknown;
    const std::uintmax_t size = std::filesystem::file_size(path, sizeUnknown);
    if (!sizeUnknown && size > kMostBytes) return tooLarge();
    std::string bytes, block(kBlock, '\0');
    // The JSON parser needs a little room past the end.
    if (!sizeUnknown) bytes.reserve(size + 256);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        bytes.append(block, 0, count);
        if (bytes.size() > kMostBytes) return tooLarge();
    }
    if (std::ferror(file)) return failure(fmt::format("cannot read it: {}", std::strerror(errno)));
    return bytes;
}

Result<std::string> normaliseText(std::string bytes) {
    if (bytes.starts_with("\x1f\x8b")) {
        Result<std::string> unpacked = gunzip(bytes);
        if (!unpacked) return unpacked;
        bytes = std::move(*unpacked);
    }
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) bytes = fromUtf16(bytes, bytes[0] == '\xfe');
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    useUnixLineEnds(bytes);
    blankOutLogs(bytes);
    return bytes;
}

} // namespace stowage::manifest
