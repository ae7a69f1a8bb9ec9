#pragma once

#include "engine/core/hash.hpp"

#include <cmath>
#include <cstdint>

namespace stowage {

/// Seeded numbers that are the same on every platform, which the standard distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_seed(mixHash(0, seed)) {}

    std::uint64_t next() { return mixHash(m_seed, m_drawn++); }
    /// In [0, bound).
    std::uint64_t below(std::uint64_t bound) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
    }
    /// In [low, high].
    int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::uint64_t>(high - low) + 1)); }
    /// With a mean of 1.
    double exponential() { return -std::log((static_cast<double>(next() >> 11) + 1) / (std::uint64_t{1} << 53)); }
    bool chance(int percent) { return static_cast<int>(below(100)) < percent; }

private:
    std::uint64_t m_seed;
    std::uint64_t m_drawn = 0;
};

} // namespace stowage
