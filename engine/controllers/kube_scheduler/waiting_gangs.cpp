#include "engine/controllers/kube_scheduler/waiting_gangs.hpp"

namespace stowage::controllers {

std::vector<cluster::GroupId> WaitingGangs::all() const {
    std::vector<cluster::GroupId> roots;
    for (const auto& [root, words] : m_gangs) roots.push_back(root);
    return roots;
}

void WaitingGangs::noteRefusal(const cluster::Cluster& cluster, cluster::GroupId root) {
    const auto [entry, isNew] = m_gangs.try_emplace(root);
    if (!isNew && areMany()) return;
    const cluster::Group& gang = cluster[root];
    entry->second = {gang.scheduled, gang.fit, gang.domain, {}, entry->second.hasLostRace};
    for (const cluster::PodId pod : gang.members) entry->second.members.emplace_back(pod, cluster[pod].why);
}

void WaitingGangs::settleChanges(World& world) {
    for (const cluster::GroupId root : std::exchange(m_changed, {})) {
        const auto entry = m_gangs.extract(root);
        if (!entry) continue;
        const Words& words = entry.mapped();
        cluster::Group& gang = world.cluster.edit(root);
        if (gang.scheduled && !gang.scheduled->status) gang.scheduled = words.scheduled;
        gang.fit = words.fit;
        gang.domain = words.domain;
        for (const auto& [id, why] : words.members)
            if (cluster::Pod& pod = world.cluster.edit(id); pod.why && pod.why->reason == why->reason) pod.why = why;
        // Those that wake when they are few again have to be tried.
        world.cluster.touch();
    }
}

} // namespace stowage::controllers
