#include "engine/analysis/questions/placed.hpp"

#include "engine/analysis/questions/what_if.hpp"
#include "engine/simulation/frame_builder.hpp"

#include <algorithm>

namespace stowage::analysis {

std::optional<Scoreboard> explainPlacement(const simulation::Simulation& simulation, api::NamespacedName name) {
    const cluster::Cluster& cluster = simulation.cluster();
    const cluster::PodId pod = cluster.findPod(name);
    if (!pod || !cluster[pod].scores || !cluster[pod].startedAt) return std::nullopt;
    const cluster::Scores& scores = *cluster[pod].scores;

    Scoreboard board{.feasible = scores.feasible, .chosenAs = scores.chosenAs};
    for (const cluster::Scores::Row& row : scores.leaders)
        board.leaders.push_back({cluster[row.node].name, {}, row.total});
    for (std::size_t plugin = 0; plugin < api::kPluginNames.size(); ++plugin) {
        if (!scores.scored.values[plugin]) continue;
        board.plugins.emplace_back(api::kPluginNames[plugin]);
        for (std::size_t i = 0; i < scores.leaders.size(); ++i)
            board.leaders[i].scores.push_back(scores.leaders[i].weighted.values[plugin]);
    }
    return board;
}

std::optional<topology::Span> spanOf(const simulation::Simulation& simulation, const api::ObjectKey& workload) {
    const cluster::Cluster& cluster = simulation.cluster();
    const cluster::WorkloadId root = findRoot(cluster, workload);
    if (!root) return std::nullopt;
    return SpanGauge(cluster).measure(root);
}

SpanGauge::SpanGauge(const cluster::Cluster& cluster) : m_cluster(cluster), m_serverOfNode(cluster.nodes().size(), -1) {
    const std::vector<const cluster::Node*> servers = simulation::serversOf(cluster);
    for (std::size_t i = 0; i < servers.size(); ++i) m_serverOfNode[servers[i]->id.index] = static_cast<int>(i);
    m_site = simulation::siteOf(cluster, servers);
}

std::optional<topology::Span> SpanGauge::measure(cluster::WorkloadId root) const {
    std::vector<topology::Footprint> footprints;
    for (const cluster::PodId id : m_cluster.podsUnder(root)) {
        const cluster::Pod& pod = m_cluster[id];
        if (!pod.node || pod.terminating) continue;
        const cluster::HostId host = m_cluster[pod.node].host;
        topology::Footprint footprint{m_serverOfNode[pod.node.index], m_cluster[host].layout.get()};
        const auto add = [&](cluster::DeviceId device) {
            if (m_cluster[device].host != host) return;
            const int part = footprint.layout->units[m_cluster[device].unit].part;
            if (std::ranges::count(footprint.parts, part) == 0) footprint.parts.push_back(part);
        };
        std::ranges::for_each(pod.pluginUnits, add);
        std::ranges::for_each(pod.borrowedUnits, add);
        for (const cluster::Holding& holding : pod.holdings)
            for (const cluster::AllocatedDevice& held : holding.allocation->devices) add(held.device);
        footprints.push_back(std::move(footprint));
    }
    if (footprints.empty()) return std::nullopt;
    return measureSpan(m_site, footprints, m_cluster.catalogue());
}

} // namespace stowage::analysis
