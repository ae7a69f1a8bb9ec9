#include "engine/placement/scores/size_mix.hpp"

#include <algorithm>
#include <map>

namespace stowage::placement {
namespace {

/// Each costs time for every node that is scored, and the rarest have next to no weight.
constexpr std::size_t kMostSizes = 64;
/// The odds that no more pods come, against one for any pod. It keeps a gap that only rare sizes fit from counting
/// as filled.
constexpr double kOddsOfNoMore = 0.02;

double gpuPer(std::int64_t amount, const PodSize& size) {
    return size.gpu / static_cast<double>(std::max<std::int64_t>(1, amount));
}

} // namespace

SizeMix::SizeMix(std::span<const PodSize> sample) {
    std::map<PodSize, double> sizes;
    std::map<int, double> parts;
    for (const PodSize& size : sample) {
        sizes[size] += 1 / static_cast<double>(sample.size());
        parts[std::min(size.gpu, kWholeGpu)] += 1 / static_cast<double>(sample.size());
    }
    for (const auto& [size, share] : sizes)
        m_sizes.push_back({share, gpuPer(size.cpu, size), gpuPer(size.memory, size), size.gpu / kWholeGpu});
    std::ranges::stable_sort(m_sizes, std::greater(), &Size::share);
    m_sizes.resize(std::min(m_sizes.size(), kMostSizes));
    double kept = 0;
    for (const Size& size : m_sizes) kept += size.share;
    for (Size& size : m_sizes) size.share /= kept;

    for (int free = 1; free <= kWholeGpu; ++free) {
        double odds = kOddsOfNoMore, left = kOddsOfNoMore * free;
        for (const auto& [part, share] : parts) {
            if (part > free) break;
            odds += share;
            left += share * m_sliver[free - part];
        }
        m_sliver[free] = left / odds;
    }
}

double SizeMix::waste(const GpuRoom& room) const {
    const int free = room.freeGpu();
    if (free == 0) return 0;
    double waste = 0;
    for (const int gpu : room.gpus) waste += m_sliver[gpu];
    const auto whole = static_cast<int>(std::ranges::count(room.gpus, kWholeGpu));
    for (const Size& size : m_sizes) {
        const int inReach = size.wholeGpus > 1 ? (whole - whole % size.wholeGpus) * kWholeGpu : free;
        const double fed = std::min(static_cast<double>(room.cpu) * size.gpuPerCpu,
                                    static_cast<double>(room.memory) * size.gpuPerMemory);
        waste += size.share * (free - std::min<double>(inReach, fed));
    }
    return waste;
}

} // namespace stowage::placement
