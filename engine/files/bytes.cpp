#include "engine/files/bytes.hpp"

#include "engine/manifest/syntax/normal_text.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <future>
#include <memory>

#include <fmt/format.h>

namespace stowage::files {

std::size_t fileSize(const std::string& path) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    return unknown ? 0 : size;
}

Result<void> readBlocks(const std::string& path, const BlockSink& take) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                                 [](std::FILE* file) { return std::fclose(file); });
    std::FILE* file = path == "-" ? stdin : opened.get();
    if (!file) return failure(fmt::format("cannot open it: {}", std::strerror(errno)));
    if (fileSize(path) > manifest::kMostBytesRead) return manifest::textTooLarge();
    const auto buffers = std::make_unique_for_overwrite<char[]>(2 * kBlockSize);
    const auto readInto = [file](char* buffer) -> Result<std::string_view> {
        const std::size_t size = std::fread(buffer, 1, kBlockSize, file);
        if (std::ferror(file)) return failure(fmt::format("cannot read it: {}", std::strerror(errno)));
        return std::string_view(buffer, size);
    };
    Result<std::string_view> block = readInto(buffers.get());
    while (block && block->size() == kBlockSize) {
        auto next =
            std::async(std::launch::async, readInto, buffers.get() + (block->data() == buffers.get() ? kBlockSize : 0));
        if (Result<void> taken = take(*block); !taken) return taken;
        block = next.get();
    }
    return block.and_then(take);
}

Result<void> appendBlock(std::string& bytes, std::string_view block, std::size_t sizeOfFile) {
    if (std::max(sizeOfFile, bytes.size() + block.size()) > manifest::kMostBytesKept) return manifest::textTooLarge();
    bytes.reserve(sizeOfFile);
    bytes += block;
    return {};
}

Result<std::string> readBytes(const std::string& path) {
    std::string bytes;
    const auto take = [&bytes, size = fileSize(path)](std::string_view block) {
        return appendBlock(bytes, block, size);
    };
    return readBlocks(path, take).map([&bytes] { return std::move(bytes); });
}

} // namespace stowage::files
