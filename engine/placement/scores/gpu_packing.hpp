#pragma once

#include "engine/placement/attempt.hpp"
#include "engine/placement/scores/size_mix.hpp"

namespace stowage::placement {

/// The WhatIfGpuPacking score. It knows the sizes of the pods that have been placed, and nothing of those to come.
/// A scheduler keeps one beside its Kernel.
class GpuPacking {
public:
    void notePlaced(const cluster::Cluster& cluster, const cluster::Pod& pod);
    /// For nodes that have passed the filter: 100 for the best alone, down to 0 for the worst. Empty unless the
    /// attempt's profile packs.
    std::vector<int> score(Attempt& attempt, std::span<const cluster::NodeId> nodes);

private:
    struct KnownRoom {
        cluster::Stamp stamp = 0;
        std::uint64_t mix = 0;
        GpuRoom room;
        double waste = 0;
    };

    /// Nothing that a result depends on, so a copy starts empty.
    struct Cache {
        Cache() = default;
        Cache(const Cache&) {}
        Cache& operator=(const Cache&) = delete;

        std::vector<KnownRoom> rooms; ///< By the node's slot.
        GpuRoom after;
        std::optional<cluster::Stamp> epoch;
        std::int64_t mostCpu = 1; ///< Of any node.
        int mostGpu = 1;
    };

    void measureNodes(const cluster::Cluster& cluster);
    const KnownRoom& roomOf(const Attempt& attempt, cluster::NodeId node);
    std::int64_t costOf(const Attempt& attempt, cluster::NodeId node, std::span<const GpuPart> claimed, bool isBestFit);

    std::vector<PodSize> m_latest; ///< A ring.
    std::uint64_t m_placed = 0;
    std::shared_ptr<const SizeMix> m_mix;
    std::uint64_t m_mixNumber = 1;
    Cache m_cache;
};

} // namespace stowage::placement
