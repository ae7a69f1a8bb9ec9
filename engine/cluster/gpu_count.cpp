#include "engine/cluster/gpu_count.hpp"

#include "engine/cluster/cluster.hpp"

namespace stowage::cluster {

void GpuCount::add(const GpuCount& other, int sign) {
    all += sign * other.all;
    held += sign * other.held;
    free += sign * other.free;
    failed += sign * other.failed;
}

std::vector<GpuState> gpuStatesOf(const Cluster& cluster, HostId id) {
    const Host& host = cluster[id];
    if (!host.layout) return {};
    std::vector<GpuState> gpus(static_cast<std::size_t>(host.layout->gpuCount),
                               {.hasFailed = host.node && cluster[host.node].failedAt});
    for (std::size_t unit = 0; unit < host.units.size(); ++unit) {
        const int part = host.layout->units[unit].part;
        if (part >= host.layout->gpuCount) continue;
        const Device& device = cluster[host.units[unit]];
        gpus[part].isHeld |= device.pluginHolder || !device.claims.empty();
        gpus[part].hasFailed |= device.failedAt.has_value();
    }
    return gpus;
}

GpuCount countGpus(const std::vector<GpuState>& gpus) {
    GpuCount count;
    for (const GpuState gpu : gpus) count.add({1, gpu.isHeld, gpu.isFree(), gpu.hasFailed});
    return count;
}

GpuCount countGpus(const Cluster& cluster, HostId host) {
    return countGpus(gpuStatesOf(cluster, host));
}

GpuCount countGpus(const Cluster& cluster) {
    GpuCount count;
    for (HostId host{0}; host != cluster.hosts().nextId(); ++host.index) count.add(countGpus(cluster, host));
    return count;
}

} // namespace stowage::cluster
