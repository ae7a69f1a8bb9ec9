#include "views/canvas/scene.hpp"

namespace stowage::views {
namespace {

constexpr double kMarkMs = 1400;

/// For each part, a number that changes when its holders or its health do.
void sign(const Frame& frame, const simulation::ServerView& server, std::vector<std::size_t>& signatures) {
    signatures.clear();
    for (const simulation::PartView& part : server.parts) signatures.push_back(part.failedAt || server.failedAt);
    for (const simulation::HoldView& hold : server.holds) {
        const simulation::PodView* pod = hold.pod < 0 ? nullptr : &frame.pods[hold.pod];
        signatures[server.layout->units[hold.unit].part] += pod ? pod->name.hash() + pod->terminating : 2;
    }
}

} // namespace

void RecentChanges::compare(const Frame& before, const Frame& after) {
    if (!m_clock.isValid()) m_clock.start();
    m_now = m_clock.elapsed();
    std::unordered_map<Name, const simulation::ServerView*> earlier;
    for (const simulation::ServerView& server : before.servers) earlier.emplace(server.name(), &server);

    std::vector<std::size_t> old;
    std::vector<std::size_t> current;
    for (const simulation::ServerView& server : after.servers) {
        const auto found = earlier.find(server.name());
        if (found == earlier.end()) continue;
        sign(before, *found->second, old);
        sign(after, server, current);
        for (int part = 0; part < std::min(std::ssize(old), std::ssize(current)); ++part)
            if (old[part] != current[part]) m_changedAt[server.name()][part] = m_now;
    }
    // When nearly everything changes, marks would only hide it.
    constexpr std::size_t kMostServers = 256;
    if (m_changedAt.size() > kMostServers) clear();
}

bool RecentChanges::age() {
    if (m_changedAt.empty()) return false;
    m_now = m_clock.elapsed();
    for (auto& [server, parts] : m_changedAt)
        std::erase_if(parts, [this](const auto& part) { return static_cast<double>(m_now - part.second) > kMarkMs; });
    std::erase_if(m_changedAt, [](const auto& server) { return server.second.empty(); });
    return !m_changedAt.empty();
}

double RecentChanges::freshness(Name server, int part) const {
    const auto parts = m_changedAt.find(server);
    if (parts == m_changedAt.end() || !parts->second.contains(part)) return 0;
    return std::clamp(1 - static_cast<double>(m_now - parts->second.at(part)) / kMarkMs, 0.0, 1.0);
}

bool Scene::isSelected(int pod) const {
    if (pod < 0) return false;
    return selected.pod >= 0 ? pod == selected.pod : frame->pods[pod].workload == selected.workload;
}

bool Scene::partMatches(const simulation::ServerView& server, int part) const {
    const auto units = matches->find(server.name());
    return units != matches->end() && std::ranges::any_of(units->second, [&](int unit) {
               return unit < std::ssize(server.layout->units) && server.layout->units[unit].part == part;
           });
}

} // namespace stowage::views
