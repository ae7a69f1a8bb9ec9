#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace stowage::test {

/// STOWAGE_SEED_FACTOR: above 1 for a longer hunt, and below for a slow build.
inline double seedFactor() {
    const char* factor = std::getenv("STOWAGE_SEED_FACTOR");
    return factor ? std::strtod(factor, nullptr) : 1;
}

/// How many seeds a property is tried with.
inline std::uint64_t seeds(std::uint64_t usual) {
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(usual) * seedFactor()));
}

/// How often the seeds must have met something. Fewer than the usual ones need not meet it at all.
inline int enough(int times) {
    return seedFactor() < 1 ? -1 : times;
}

} // namespace stowage::test
