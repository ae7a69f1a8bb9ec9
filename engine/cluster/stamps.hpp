#pragma once

#include <atomic>
#include <cstdint>

namespace stowage::cluster {

/// Marks a state. Equal stamps mean equal states, also after a rollback and in another copy of the cluster, so caches
/// need no other invalidation. Their values mean nothing else, and reach no result.
using Stamp = std::uint64_t;

/// Gives stamps that no other source does, its own copies included.
class StampSource {
public:
    StampSource() = default;
    StampSource(const StampSource&) {}
    StampSource& operator=(const StampSource&) { return *this; }

    Stamp next() {
        static std::atomic<Stamp> blocks{1};
        if (m_next % kBlock == 0) m_next = kBlock * blocks.fetch_add(1, std::memory_order_relaxed);
        return m_next++;
    }

private:
    static constexpr Stamp kBlock = 1 << 16;
    Stamp m_next = 0;
};

} // namespace stowage::cluster
