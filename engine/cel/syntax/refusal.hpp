#pragma once

#include <cstddef>
#include <string>

#include <fmt/format.h>

namespace stowage::cel {

/// Thrown by every stage of compilation, and turned into a CompileError by Selector::compile.
struct SourceError {
    std::size_t offset; ///< In bytes.
    std::string message;
};

template <typename... Args>
[[noreturn]] void refuse(std::size_t offset, fmt::format_string<Args...> format, Args&&... args) {
    throw SourceError{offset, fmt::format(format, std::forward<Args>(args)...)};
}

} // namespace stowage::cel
