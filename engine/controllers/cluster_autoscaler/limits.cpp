#include "engine/controllers/cluster_autoscaler/limits.hpp"

#include "engine/api/names.hpp"

#include <fmt/ranges.h>

namespace stowage::controllers {
namespace {

constexpr int kMostNodesAtOnce = 1000;

std::int64_t orUnlimited(std::int64_t limit) {
    return limit == 0 ? std::numeric_limits<std::int64_t>::max() : limit;
}

} // namespace

ClusterLimits::ClusterLimits(const api::Autoscaling& settings, const Sandbox& sandbox)
    : m_nodesLeft(static_cast<int>(std::min<std::int64_t>(
          kMostNodesAtOnce, orUnlimited(settings.maxNodesTotal) - std::ssize(sandbox.cluster().nodeOrder())))),
      m_left{orUnlimited(settings.maxCoresTotal), orUnlimited(settings.maxMemoryTotal),
             orUnlimited(settings.maxGpusTotal)} {
    const cluster::Cluster& cluster = sandbox.cluster();
    const auto take = [](std::int64_t& left, __int128_t used) {
        left -= static_cast<std::int64_t>(std::min<__int128_t>(used, left));
    };
    if (settings.maxCoresTotal != 0) take(m_left[0], cluster.capacity().cores);
    if (settings.maxMemoryTotal != 0) take(m_left[1], cluster.capacity().bytes);
    if (settings.maxGpusTotal != 0)
        for (const cluster::NodeId node : cluster.nodeOrder()) take(m_left[2], totalsOf(*cluster[node].object)[2]);
}

/// It knows GPUs only as an extended resource.
ClusterLimits::Totals ClusterLimits::totalsOf(const api::Node& node) {
    Totals totals{node.capacity.amountOf(api::names::kCpu).units(),
                  node.capacity.amountOf(api::names::kMemory).units()};
    for (const auto& [resource, amount] : node.allocatable)
        if (topology::isGpuResource(resource)) totals[2] = std::max(totals[2], amount.units());
    return totals;
}

int ClusterLimits::roomFor(const NodeGroup& group) const {
    const Totals each = totalsOf(*sampleNodeOf(group));
    std::int64_t room = std::max(0, m_nodesLeft);
    for (std::size_t i = 0; i < each.size(); ++i)
        if (each[i] > 0) room = std::min(room, m_left[i] / each[i]);
    return static_cast<int>(room);
}

std::string ClusterLimits::excuseFor(const NodeGroup& group) const {
    constexpr std::string_view kNames[] = {"cpu", "memory", "gpu"};
    const Totals each = totalsOf(*sampleNodeOf(group));
    std::vector<std::string_view> exceeded;
    for (std::size_t i = 0; i < each.size(); ++i)
        if (each[i] > m_left[i]) exceeded.push_back(kNames[i]);
    return fmt::format("exceeded quota: \"cluster-wide\", resources: {}", fmt::join(exceeded, ", "));
}

} // namespace stowage::controllers
