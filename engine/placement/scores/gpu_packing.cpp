#include "engine/placement/scores/gpu_packing.hpp"

#include "engine/api/names.hpp"
#include "engine/api/packing.hpp"
#include "engine/cluster/gpu_use.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace stowage::placement {
namespace {

/// The mix is that of the last so many pods. It is worked out again when their number doubles, and then each time
/// that they have all been replaced: every remembered cost goes with it.
constexpr std::uint64_t kSampleSize = 2048;
/// Waste outweighs the free GPU that breaks its ties by this much.
constexpr double kWeightOfWaste = 100'000;

} // namespace

void GpuPacking::notePlaced(const cluster::Cluster& cluster, const cluster::Pod& pod) {
    const cluster::Amounts& requests = pod.shape->requests;
    const PodSize size{requests[api::names::kCpu], requests[api::names::kMemory], thousandthsOf(gpusOf(cluster, pod))};
    if (size.gpu == 0) return;
    if (m_latest.size() < kSampleSize) m_latest.emplace_back();
    m_latest[m_placed++ % kSampleSize] = size;
    if (!std::has_single_bit(m_placed) && m_placed % kSampleSize != 0) return;
    m_mix = std::make_shared<const SizeMix>(m_latest);
    ++m_mixNumber;
}

void GpuPacking::measureNodes(const cluster::Cluster& cluster) {
    m_cache.rooms.assign(cluster.roll().slots(), {});
    m_cache.mostCpu = m_cache.mostGpu = 1;
    for (const cluster::NodeId id : cluster.nodeOrder()) {
        m_cache.mostCpu = std::max(m_cache.mostCpu, cluster[id].allocatable[api::names::kCpu]);
        m_cache.mostGpu = std::max(m_cache.mostGpu, cluster[cluster[id].host].layout->gpuCount * kWholeGpu);
    }
}

const GpuPacking::KnownRoom& GpuPacking::roomOf(const Attempt& attempt, cluster::NodeId node) {
    const cluster::Cluster& cluster = attempt.cluster();
    KnownRoom& known = m_cache.rooms[cluster.roll().slotOf(node)];
    if (attempt.kernel().plain() || known.stamp != cluster.stamp(node) || known.mix != m_mixNumber) {
        known = {cluster.stamp(node), m_mixNumber, roomOn(cluster, cluster[node])};
        known.waste = m_mix ? m_mix->waste(known.room) : 0;
    }
    return known;
}

std::int64_t GpuPacking::costOf(const Attempt& attempt, cluster::NodeId node, std::span<const GpuPart> claimed,
                                bool isBestFit) {
    const KnownRoom& before = roomOf(attempt, node);
    GpuRoom& after = m_cache.after = before.room;
    after.take(attempt.question().shape().requests, claimed);
    if (isBestFit) {
        const double cpuLeft = static_cast<double>(after.cpu) / static_cast<double>(m_cache.mostCpu);
        const double gpuLeft = static_cast<double>(after.freeGpu()) / m_cache.mostGpu;
        return std::llround(std::ceil(kMostScore * (cpuLeft + gpuLeft) / 2));
    }
    const double moreWaste = m_mix ? m_mix->waste(after) - before.waste : 0;
    return std::llround(moreWaste * kWeightOfWaste) + after.freeGpu();
}

std::vector<int> GpuPacking::score(Attempt& attempt, std::span<const cluster::NodeId> nodes) {
    const auto strategy = packingOf(attempt.question().profile);
    if (!strategy || nodes.size() < 2) return {};
    if (const cluster::Stamp epoch = attempt.cluster().epoch(); std::exchange(m_cache.epoch, epoch) != epoch)
        measureNodes(attempt.cluster());

    std::vector<std::int64_t> costs;
    costs.reserve(nodes.size());
    for (const cluster::NodeId node : nodes) {
        PackingMemo& memo = attempt.packing(node);
        if (std::exchange(memo.mix, m_mixNumber) != m_mixNumber)
            memo.cost = costOf(attempt, node, memo.claimed, strategy == api::PackingArguments::Strategy::BestFit);
        costs.push_back(memo.cost);
    }
    const auto [best, worst] = std::ranges::minmax(costs);
    const double scale = (kMostScore - 1) / static_cast<double>(std::max<std::int64_t>(1, worst - best));
    std::vector<int> scores(nodes.size());
    for (std::size_t i = 0; i < scores.size(); ++i)
        scores[i] = costs[i] == best ? kMostScore : static_cast<int>(static_cast<double>(worst - costs[i]) * scale);
    return scores;
}

} // namespace stowage::placement
