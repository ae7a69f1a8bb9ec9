#pragma once

#include "engine/files/bytes.hpp"

#include <memory>

struct z_stream_s;

namespace stowage::files {

bool isGzip(std::string_view bytes);

/// Unpacks gzip as it comes, and hands it on in blocks.
class GzipReader {
public:
    static Result<GzipReader> open();

    Result<void> add(std::string_view bytes, const BlockSink& take);
    /// Hands on the last block.
    Result<void> finish(const BlockSink& take) const;

private:
    struct EndStream {
        void operator()(z_stream_s* stream) const;
    };

    std::unique_ptr<z_stream_s, EndStream> m_stream;
    bool m_hasEnded = false;
    std::string m_block;
};

} // namespace stowage::files
