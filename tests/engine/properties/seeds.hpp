#pragma once

#include <cstdint>
#include <cstdlib>

namespace stowage::test {

/// How many seeds a property is tried with. STOWAGE_SEED_FACTOR multiplies it, for a longer hunt.
inline std::uint64_t seeds(std::uint64_t usual) {
    const char* factor = std::getenv("STOWAGE_SEED_FACTOR");
    return factor ? usual * std::strtoull(factor, nullptr, 10) : usual;
}

} // namespace stowage::test
