#include "engine/simulation/checkpoint_store.hpp"

#include <algorithm>

namespace stowage::simulation {
namespace {

constexpr std::size_t kRecentKept = 3;

/// As many as fit in about 512 MiB beside the run itself. Copies share what has ended, and may differ in all else.
std::size_t mostCheckpoints(const controllers::World& world) {
    const std::size_t bytes = 1000 * world.cluster.livePods().size() + 3000 * world.cluster.nodeOrder().size() +
                              400 * world.notices.size() + 1;
    return std::clamp<std::size_t>((std::size_t{512} << 20) / bytes, 3, 129) - 1;
}

} // namespace

bool CheckpointStore::offerForGood(const Simulation& simulation, Span worked) {
    if (!m_checkpoints.empty() && simulation.now() <= m_checkpoints.back()->now()) return false;
    m_workedSinceLast += worked;
    // The first instant is always kept: it loads the cluster, which an edit in the window never has to do again.
    if (!m_checkpoints.empty() && m_workedSinceLast < m_spacing) return false;
    m_workedSinceLast = {};
    if (m_checkpoints.size() >= mostCheckpoints(simulation.world())) {
        std::size_t position = 0;
        std::erase_if(m_checkpoints, [&position](const auto&) { return position++ % 2 == 1; });
        m_spacing *= 2;
    }
    m_checkpoints.push_back(std::make_unique<Simulation>(simulation));
    return true;
}

void CheckpointStore::offer(const Simulation& simulation, Span worked, bool isOnShow) {
    const bool isKept = offerForGood(simulation, worked);
    if (!isOnShow) return;
    m_workedSinceRecent = isKept ? Span{0} : m_workedSinceRecent + worked;
    if (m_workedSinceRecent < m_recentSpacing || m_spacing <= m_recentSpacing) return;
    m_workedSinceRecent = {};
    const auto startedAt = std::chrono::steady_clock::now();
    std::erase_if(m_recent, [&simulation](const auto& later) { return later->now() >= simulation.now(); });
    if (m_recent.size() == kRecentKept) m_recent.pop_front();
    m_recent.push_back(std::make_unique<Simulation>(simulation));
    m_recentSpacing = std::max(kLeastSpacing, 8 * (std::chrono::steady_clock::now() - startedAt));
}

const Simulation* CheckpointStore::latest(const std::function<bool(const Simulation&)>& isEarlyEnough) const {
    const Simulation* found = nullptr;
    for (const auto* kept : {&m_checkpoints, &m_recent}) {
        const auto after =
            std::ranges::partition_point(*kept, [&](const auto& checkpoint) { return isEarlyEnough(*checkpoint); });
        if (after != kept->begin() && (!found || (*std::prev(after))->now() > found->now()))
            found = std::prev(after)->get();
    }
    return found;
}

void CheckpointStore::keepBefore(Time time, const std::shared_ptr<const RunInput>& runInput) {
    for (auto* kept : {&m_checkpoints, &m_recent}) {
        std::erase_if(*kept, [time](const auto& checkpoint) { return checkpoint->now() >= time; });
        for (const auto& checkpoint : *kept) checkpoint->follow(runInput);
    }
    if (m_checkpoints.size() <= 1) m_spacing = kLeastSpacing;
}

} // namespace stowage::simulation
