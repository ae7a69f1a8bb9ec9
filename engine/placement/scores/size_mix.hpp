#pragma once

#include "engine/placement/scores/gpu_room.hpp"

#include <array>

namespace stowage::placement {

struct PodSize {
    std::int64_t cpu = 0;
    std::int64_t memory = 0;
    int gpu = 0; ///< Thousandths, and more than none.

    auto operator<=>(const PodSize&) const = default;
};

/// How common each size of GPU pod is, and from that, how much of a node's free GPU is likely to go to waste.
class SizeMix {
public:
    explicit SizeMix(std::span<const PodSize> sample);

    /// In thousandths of a GPU: the slivers that will be left of each, plus what pods cannot reach for want of CPU,
    /// of memory, or of enough whole GPUs together.
    double waste(const GpuRoom& room) const;

private:
    struct Size {
        double share = 0; ///< Of the pods.
        double gpuPerCpu = 0;
        double gpuPerMemory = 0;
        int wholeGpus = 0;
    };

    std::vector<Size> m_sizes;
    /// By what is free of one GPU: what is left of it, on average, once the mix has filled it.
    std::array<double, kWholeGpu + 1> m_sliver{};
};

} // namespace stowage::placement
