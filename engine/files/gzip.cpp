#include "engine/files/gzip.hpp"

#include <algorithm>

#include <zlib.h>

namespace stowage::files {
namespace {

auto damagedGzip() {
    return failure("its gzip data is damaged or cut short");
}

} // namespace

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

void GzipReader::EndStream::operator()(z_stream* stream) const {
    inflateEnd(stream);
    delete stream;
}

Result<GzipReader> GzipReader::open() {
    GzipReader reader;
    reader.m_stream.reset(new z_stream{});
    if (inflateInit2(reader.m_stream.get(), MAX_WBITS + 16) != Z_OK) return failure("cannot start to unpack it");
    return reader;
}

Result<void> GzipReader::add(std::string_view bytes, const BlockSink& take) {
    m_stream->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    m_stream->avail_in = static_cast<uInt>(bytes.size());
    while (m_stream->avail_in > 0) {
        if (m_hasEnded) inflateReset(m_stream.get()); // Several files were joined.
        constexpr std::size_t kStep = 1 << 16;
        const std::size_t filled = m_block.size(), room = std::min(kStep, kBlockSize - filled);
        m_block.resize(filled + room);
        m_stream->next_out = reinterpret_cast<Bytef*>(m_block.data() + filled);
        m_stream->avail_out = static_cast<uInt>(room);
        const int status = inflate(m_stream.get(), Z_NO_FLUSH);
        m_block.resize(filled + room - m_stream->avail_out);
        m_hasEnded = status == Z_STREAM_END;
        if (!m_hasEnded && status != Z_OK) return damagedGzip();
        if (m_block.size() < kBlockSize) continue;
        if (Result<void> taken = take(m_block); !taken) return taken;
        m_block.clear();
    }
    return {};
}

Result<void> GzipReader::finish(const BlockSink& take) const {
    if (!m_hasEnded) return damagedGzip();
    return take(m_block);
}

} // namespace stowage::files
