#pragma once

#include "engine/cluster/ids.hpp"

#include <vector>

/// The one count of accelerators, which the header, the reports, Review and Explain all give.
namespace stowage::cluster {

class Cluster;

struct GpuState {
    bool isHeld = false;    ///< Any part of it.
    bool hasFailed = false; ///< It, or its server.

    bool isFree() const { return !isHeld && !hasFailed; }
};

/// A failed GPU that is still held counts as both.
struct GpuCount {
    int all = 0;
    int held = 0;
    int free = 0;
    int failed = 0;

    void add(const GpuCount& other, int sign = 1);
    bool operator==(const GpuCount&) const = default;
};

/// By part.
std::vector<GpuState> gpuStatesOf(const Cluster& cluster, HostId host);
GpuCount countGpus(const std::vector<GpuState>& gpus);
GpuCount countGpus(const Cluster& cluster, HostId host);
GpuCount countGpus(const Cluster& cluster);

} // namespace stowage::cluster
