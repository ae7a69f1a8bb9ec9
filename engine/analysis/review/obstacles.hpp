#pragma once

#include "engine/cluster/cluster.hpp"

#include <map>

namespace stowage::analysis::review {

/// What would keep a pod off the servers with GPUs even if they were empty. The scheduler's own account names the
/// server that came closest, and for a pod that lacks a toleration that is one with no GPUs.
class Obstacles {
public:
    Obstacles(const cluster::Cluster& cluster, std::vector<std::string_view> offered);

    /// One plain line, or empty if it is only a matter of room.
    const std::string& of(const cluster::Pod& pod);

private:
    std::string unknownResource(const cluster::PodShape& shape) const;
    std::string barToGpuServers(const cluster::PodShape& shape) const;

    const cluster::Cluster& m_cluster;
    std::vector<std::string_view> m_offered;
    std::vector<const cluster::Node*> m_gpuServers;
    std::map<std::pair<const cluster::PodShape*, bool>, std::string> m_known;
};

} // namespace stowage::analysis::review
