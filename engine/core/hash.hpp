#pragma once

#include <cstdint>
#include <string_view>

namespace stowage {

/// FNV-1a. Unlike std::hash it is the same on every platform, so it may decide a result.
constexpr std::uint64_t hashText(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325ULL;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3ULL;
    return hash;
}

/// Folds `value` into `hash` so that every bit of either affects every bit of the result.
constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value) {
    std::uint64_t x = hash * 0x9e3779b97f4a7c15ULL + value + 0x9e3779b97f4a7c15ULL;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
    return x ^ (x >> 31);
}

} // namespace stowage
