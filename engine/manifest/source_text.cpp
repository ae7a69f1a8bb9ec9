#include "engine/manifest/source_text.hpp"

#include "engine/manifest/archive.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <zlib.h>

namespace stowage::manifest {
namespace {

constexpr std::size_t kMostBytes = std::size_t{8} << 30;
/// A little under 2 GiB, so that an int can count its lines.
constexpr std::size_t kMostKept = (std::size_t{2} << 30) - 1024;
constexpr std::size_t kBlock = std::size_t{2} << 20;

auto tooLarge() {
    return failure("it is larger than the limit of 2 GiB (JSON: 8 GiB with its indentation)");
}

void appendUtf8(std::string& text, char32_t point) {
    const int extra = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    constexpr unsigned kLead[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(kLead[extra] | (point >> (6 * extra)));
    for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((point >> (6 * i)) & 0x3F));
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

/// Takes a file in blocks, of which only the last may be short.
class Normaliser {
public:
    explicit Normaliser(std::size_t size) : m_size(size) {}

    Result<void> add(std::string_view bytes) {
        if (m_seen == 0 && !m_gzip && bytes.starts_with("\x1f\x8b")) {
            m_gzip.reset(new z_stream{});
            if (inflateInit2(m_gzip.get(), MAX_WBITS + 16) != Z_OK) return failure("cannot start to unpack it");
        }
        return m_gzip ? unpack(bytes) : decode(bytes);
    }

    Result<std::string> finish() {
        if (m_gzip && !m_gzipHasEnded) return damaged();
        if (const Result<void> added = decode(m_unpacked); !added) return failure(added.error());
        blankOutLogs(m_text);
        return std::move(m_text);
    }

private:
    enum class Encoding : std::uint8_t { Utf8, Utf16Little, Utf16Big };
    struct EndGzip {
        void operator()(z_stream* stream) const {
            inflateEnd(stream);
            delete stream;
        }
    };

    static tl::unexpected<std::string> damaged() { return failure("its gzip data is damaged or cut short"); }

    Result<void> unpack(std::string_view bytes) {
        m_gzip->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
        m_gzip->avail_in = static_cast<uInt>(bytes.size());
        while (m_gzip->avail_in > 0) {
            if (m_gzipHasEnded) inflateReset(m_gzip.get()); // Several files were joined.
            constexpr std::size_t kStep = 1 << 16;
            const std::size_t filled = m_unpacked.size(), room = std::min(kStep, kBlock - filled);
            m_unpacked.resize(filled + room);
            m_gzip->next_out = reinterpret_cast<Bytef*>(m_unpacked.data() + filled);
            m_gzip->avail_out = static_cast<uInt>(room);
            const int status = inflate(m_gzip.get(), Z_NO_FLUSH);
            m_unpacked.resize(filled + room - m_gzip->avail_out);
            m_gzipHasEnded = status == Z_STREAM_END;
            if (!m_gzipHasEnded && status != Z_OK) return damaged();
            if (m_unpacked.size() < kBlock) continue;
            if (Result<void> added = decode(m_unpacked); !added) return added;
            m_unpacked.clear();
        }
        return {};
    }

    Result<void> decode(std::string_view bytes) {
        const bool isFirst = std::exchange(m_seen, m_seen + bytes.size()) == 0;
        if (isFirst && bytes.starts_with("\xff\xfe")) m_encoding = Encoding::Utf16Little;
        if (isFirst && bytes.starts_with("\xfe\xff")) m_encoding = Encoding::Utf16Big;
        std::string_view text = withUnixLineEnds(m_encoding == Encoding::Utf8 ? bytes : fromUtf16(bytes));
        if (isFirst) {
            if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
            m_dropsIndentation = startsLikeJson(text);
            if (m_size > kMostKept && !m_dropsIndentation && m_encoding == Encoding::Utf8) return tooLarge();
            m_text.reserve(std::min(m_size, kMostKept) + kJsonPadding);
        }
        if (m_seen > kMostBytes || m_text.size() + text.size() > kMostKept) return tooLarge();
        m_text += m_dropsIndentation ? withoutIndentation(text) : text;
        return {};
    }

    /// Windows PowerShell's `>` writes UTF-16.
    std::string_view fromUtf16(std::string_view bytes) {
        m_decoded.clear();
        const std::size_t high = m_encoding == Encoding::Utf16Little;
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
            const auto unit = static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                                    static_cast<unsigned char>(bytes[at + 1 - high]));
            if (const char32_t lead = std::exchange(m_leadSurrogate, 0))
                appendUtf8(m_decoded, 0x10000 + ((lead & 0x3FF) << 10) + (unit & 0x3FF));
            else if (unit >= 0xD800 && unit < 0xDC00)
                m_leadSurrogate = unit;
            else
                appendUtf8(m_decoded, unit);
        }
        return m_decoded;
    }

    std::string_view withUnixLineEnds(std::string_view text) {
        if (text.empty()) return text;
        if (std::exchange(m_followsReturn, text.back() == '\r') && text.front() == '\n') text.remove_prefix(1);
        if (text.find('\r') == std::string_view::npos) return text;
        m_lines.clear();
        for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
            m_lines.append(text.substr(0, end)) += '\n';
            text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
        }
        return m_lines += text;
    }

    /// It is over half of what kubectl prints. A `---` ends this, since YAML may follow.
    std::string_view withoutIndentation(std::string_view text) {
        m_compact.resize(text.size());
        char* out = m_compact.data();
        for (const char *at = text.data(), *end = at + text.size(); at < end;) {
            if (m_startsLine) {
                m_dropsIndentation &= !std::string_view("---").starts_with(std::string_view(at, std::min(end, at + 3)));
                while (m_dropsIndentation && end - at >= 4 && std::memcmp(at, "    ", 4) == 0) at += 4;
                while (m_dropsIndentation && at < end && *at == ' ') ++at;
            }
            const auto* lineEnd = static_cast<const char*>(std::memchr(at, '\n', static_cast<std::size_t>(end - at)));
            m_startsLine = lineEnd != nullptr;
            out = std::copy(at, lineEnd ? lineEnd + 1 : end, out);
            at = lineEnd ? lineEnd + 1 : end;
        }
        return {m_compact.data(), out};
    }

    std::size_t m_size; ///< Of the file; 0 if it is not known.
    std::size_t m_seen = 0;
    std::unique_ptr<z_stream, EndGzip> m_gzip;
    bool m_gzipHasEnded = false;
    Encoding m_encoding = Encoding::Utf8;
    char32_t m_leadSurrogate = 0;
    bool m_followsReturn = false;
    bool m_dropsIndentation = false;
    bool m_startsLine = true;
    std::string m_unpacked, m_decoded, m_lines, m_compact; ///< One block, after each step.
    std::string m_text;
};

/// 0 if it is not known.
std::size_t sizeOf(const std::string& path) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    return unknown ? 0 : size;
}

/// A block is large enough to tell an archive by. The next is read while `take` has this one.
Result<void> readBlocks(const std::string& path, const std::function<Result<void>(std::string_view)>& take) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                                 [](std::FILE* file) { return std::fclose(file); });
    std::FILE* file = path == "-" ? stdin : opened.get();
    if (!file) return failure(fmt::format("cannot open it: {}", std::strerror(errno)));
    if (sizeOf(path) > kMostBytes) return tooLarge();
    const auto buffers = std::make_unique_for_overwrite<char[]>(2 * kBlock);
    const auto readInto = [file](char* buffer) -> Result<std::string_view> {
        const std::size_t size = std::fread(buffer, 1, kBlock, file);
        if (std::ferror(file)) return failure(fmt::format("cannot read it: {}", std::strerror(errno)));
        return std::string_view(buffer, size);
    };
    Result<std::string_view> block = readInto(buffers.get());
    while (block && block->size() == kBlock) {
        auto next =
            std::async(std::launch::async, readInto, buffers.get() + (block->data() == buffers.get() ? kBlock : 0));
        if (Result<void> taken = take(*block); !taken) return taken;
        block = next.get();
    }
    return block.and_then(take);
}

Result<void> appendBlock(std::string& bytes, std::string_view block, std::size_t fileSize) {
    if (std::max(fileSize, bytes.size() + block.size()) > kMostKept) return tooLarge();
    bytes.reserve(fileSize);
    bytes += block;
    return {};
}

} // namespace

bool startsLikeJson(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\n{[");
    return first != std::string_view::npos && text[first] == '"' && text.substr(0, first).find_first_of("{[") < first;
}

Result<std::string> readBytes(const std::string& path) {
    std::string bytes;
    const auto take = [&bytes, size = sizeOf(path)](std::string_view block) { return appendBlock(bytes, block, size); };
    return readBlocks(path, take).map([&bytes] { return std::move(bytes); });
}

Result<std::string> normaliseText(std::string_view bytes) {
    Normaliser normaliser(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); at += kBlock)
        if (const Result<void> added = normaliser.add(bytes.substr(at, kBlock)); !added) return failure(added.error());
    return normaliser.finish();
}

Result<FileContent> readContent(const std::string& path) {
    const std::size_t size = sizeOf(path);
    Normaliser normaliser(size);
    FileContent content;
    bool isFirst = true;
    const Result<void> read = readBlocks(path, [&](std::string_view block) {
        if (std::exchange(isFirst, false)) content.isArchive = isArchive(block);
        return content.isArchive ? appendBlock(content.bytes, block, size) : normaliser.add(block);
    });
    if (!read) return failure(read.error());
    if (content.isArchive) return content;
    return normaliser.finish().map([](std::string text) { return FileContent{std::move(text)}; });
}

} // namespace stowage::manifest
