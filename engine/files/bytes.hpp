#pragma once

#include "engine/core/result.hpp"

#include <functional>
#include <string>

/// Bytes in and out: all that knows of paths, archives and encodings.
namespace stowage::files {

/// Large enough to tell an archive, or JSON, by.
constexpr std::size_t kBlockSize = std::size_t{2} << 20;
/// Takes the blocks of a file in turn. Only the last may be short.
using BlockSink = std::function<Result<void>(std::string_view)>;

// A path of `-` is standard input.

/// 0 if it is not known.
std::size_t fileSize(const std::string& path);
/// The next block is read while `take` has this one.
Result<void> readBlocks(const std::string& path, const BlockSink& take);
/// Fails if the file is too large to be kept whole.
Result<void> appendBlock(std::string& bytes, std::string_view block, std::size_t sizeOfFile);
Result<std::string> readBytes(const std::string& path);

} // namespace stowage::files
