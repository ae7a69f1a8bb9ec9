#pragma once

#include "engine/cluster/cluster.hpp"

namespace stowage::placement {

/// Parts of a GPU are counted in thousandths.
constexpr int kWholeGpu = 1000;
int thousandthsOf(double gpus);

/// Which GPU of a node, and how much of it.
using GpuPart = std::pair<int, int>;

/// What a node has left.
struct GpuRoom {
    std::int64_t cpu = 0;
    std::int64_t memory = 0;
    std::vector<int> gpus; ///< What is free of each.
    /// What its device plugins can still hand out, in their order, by resource.
    std::vector<std::pair<Name, GpuPart>> pluginUnits;

    int freeGpu() const;
    /// Takes a pod's requests, and the parts that its claims get.
    void take(const cluster::Amounts& requests, std::span<const GpuPart> claimed);
};

GpuRoom roomOn(const cluster::Cluster& cluster, const cluster::Node& node);
/// What these allocations would hold of the node's GPUs.
std::vector<GpuPart> gpuPartsOf(const cluster::Cluster& cluster, const cluster::Node& node,
                                std::span<const cluster::Allocation> allocations);

} // namespace stowage::placement
