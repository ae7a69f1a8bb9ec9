#include "engine/simulation/checkpoint_store.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

/// As many as fit in about 512 MiB beside the run itself, going by the tables that make up most of a copy.
std::size_t mostCheckpoints(const cluster::Cluster& cluster) {
    const std::size_t bytes =
        800 * (cluster.pods().size() + cluster.nodes().size()) + 250 * cluster.inventory().devices().size() + 1;
    return std::clamp<std::size_t>((std::size_t{512} << 20) / bytes, 3, 129) - 1;
}

} // namespace

void CheckpointStore::offer(const Simulation& simulation, std::chrono::steady_clock::duration worked) {
    if (!m_checkpoints.empty() && simulation.now() <= m_checkpoints.back()->now()) return;
    m_workedSinceLast += worked;
    // The first instant is always kept: it loads the cluster, which an edit in the window never has to do again.
    if (!m_checkpoints.empty() && m_workedSinceLast < m_spacing) return;
    m_workedSinceLast = {};
    if (m_checkpoints.size() >= mostCheckpoints(simulation.cluster())) {
        std::size_t position = 0;
        std::erase_if(m_checkpoints, [&position](const auto&) { return position++ % 2 == 1; });
        m_spacing *= 2;
    }
    m_checkpoints.push_back(std::make_unique<Simulation>(simulation));
}

const Simulation* CheckpointStore::latest(const std::function<bool(const Simulation&)>& isEarlyEnough) const {
    const auto after =
        std::ranges::partition_point(m_checkpoints, [&](const auto& checkpoint) { return isEarlyEnough(*checkpoint); });
    return after == m_checkpoints.begin() ? nullptr : std::prev(after)->get();
}

void CheckpointStore::keepBefore(Time time, const std::shared_ptr<const RunInput>& runInput) {
    std::erase_if(m_checkpoints, [time](const auto& checkpoint) { return checkpoint->now() >= time; });
    for (const auto& checkpoint : m_checkpoints) checkpoint->follow(runInput);
    if (m_checkpoints.size() <= 1) m_spacing = CheckpointStore().m_spacing;
}

} // namespace stowage::simulation
