#include "engine/placement/scores/gpu_room.hpp"

#include "engine/api/names.hpp"
#include "engine/cluster/gpu_use.hpp"

#include <algorithm>
#include <numeric>

namespace stowage::placement {
namespace {

void takeFrom(std::vector<int>& gpus, GpuPart part) {
    gpus[part.first] = std::max(0, gpus[part.first] - part.second);
}

/// The kubelet picks a plugin's units only once the pod is bound, so the scheduler takes them to be the first.
void takePluginUnits(GpuRoom& room, const cluster::Amounts& requests) {
    for (auto [resource, count] : requests) {
        for (auto& [offered, part] : room.pluginUnits) {
            if (count == 0) break;
            if (offered != resource) continue;
            takeFrom(room.gpus, part);
            offered = {};
            --count;
        }
    }
}

} // namespace

int thousandthsOf(double gpus) {
    // Rounded down, so that seven sevenths fit, but not for the error of a division.
    return static_cast<int>(gpus * kWholeGpu + 1e-3);
}

int GpuRoom::freeGpu() const {
    return std::accumulate(gpus.begin(), gpus.end(), 0);
}

void GpuRoom::take(const cluster::Amounts& requests, std::span<const GpuPart> claimed) {
    cpu = std::max<std::int64_t>(0, cpu - requests[api::names::kCpu]);
    memory = std::max<std::int64_t>(0, memory - requests[api::names::kMemory]);
    for (const GpuPart& part : claimed) takeFrom(gpus, part);
    if (!pluginUnits.empty()) takePluginUnits(*this, requests);
}

GpuRoom roomOn(const cluster::Cluster& cluster, const cluster::Node& node) {
    const cluster::Host& host = cluster[node.host];
    const topology::ServerLayout& layout = *host.layout;
    GpuRoom room{node.allocatable[api::names::kCpu], node.allocatable[api::names::kMemory],
                 std::vector<int>(layout.gpuCount, kWholeGpu)};
    for (std::size_t i = 0; i < layout.units.size(); ++i) {
        const topology::Unit& unit = layout.units[i];
        if (unit.part >= layout.gpuCount) continue;
        if (cluster[host.units[i]].barred)
            room.gpus[unit.part] = 0;
        else if (unit.fromPlugin)
            room.pluginUnits.emplace_back(unit.driver, GpuPart(unit.part, thousandthsOf(unit.share)));
    }
    std::vector<cluster::Hold> holds;
    collectHolds(cluster, node.host, holds);
    std::vector<double> held(room.gpus.size());
    for (const cluster::Hold& hold : holds)
        if (const topology::Unit& unit = layout.units[hold.unit]; unit.part < layout.gpuCount && !unit.fromPlugin)
            held[unit.part] += hold.share;
    for (int gpu = 0; gpu < layout.gpuCount; ++gpu) takeFrom(room.gpus, {gpu, thousandthsOf(held[gpu])});
    room.take(node.requested, {});
    return room;
}

std::vector<GpuPart> gpuPartsOf(const cluster::Cluster& cluster, const cluster::Node& node,
                                std::span<const cluster::Allocation> allocations) {
    const topology::ServerLayout& layout = *cluster[node.host].layout;
    std::vector<GpuPart> parts;
    for (const cluster::Allocation& allocation : allocations) {
        for (const cluster::AllocatedDevice& held : allocation.devices) {
            const cluster::Device& device = cluster[held.device];
            if (held.adminAccess || device.host != node.host) continue;
            if (const topology::Unit& unit = layout.units[device.unit]; unit.part < layout.gpuCount)
                parts.emplace_back(unit.part, thousandthsOf(unit.share * fractionOf(cluster, held)));
        }
    }
    return parts;
}

} // namespace stowage::placement
