#include "engine/cluster/affinity_index.hpp"

namespace stowage::cluster {

void AffinityIndex::set(const Pod& pod, bool isPlaced) {
    if (pod.shape->affinity.empty() && pod.shape->antiAffinity.empty()) return;
    m_all.set(pod.id, isPlaced);
    const auto file = [&](std::uint64_t label) {
        std::vector<PodId>& pods = m_byLabel[label].edit();
        setMember(pods, pod.id, isPlaced);
        if (pods.empty()) m_byLabel.erase(label);
    };
    for (const auto* terms : {&pod.shape->affinity, &pod.shape->antiAffinity})
        for (const api::PodAffinityTerm& term : *terms) {
            if (!term.selector) continue;
            const std::vector<api::Requirement>& requirements = term.selector->requirements;
            const auto needed = std::ranges::find(requirements, api::Operator::In, &api::Requirement::op);
            if (needed == requirements.end())
                file(0);
            else
                for (const Name value : needed->values) file(hashOfLabel(needed->key, value));
        }
}

std::vector<PodId> AffinityIndex::concernedWith(const api::Labels& labels) const {
    std::vector<PodId> pods;
    if (empty()) return pods;
    const auto add = [&](std::uint64_t label) {
        const auto* filed = m_byLabel.find(label);
        if (!filed) return;
        const auto added = pods.insert(pods.end(), (*filed)->begin(), (*filed)->end());
        std::inplace_merge(pods.begin(), added, pods.end());
    };
    add(0);
    for (const auto& [key, value] : labels) add(hashOfLabel(key, value));
    pods.erase(std::unique(pods.begin(), pods.end()), pods.end());
    return pods;
}

} // namespace stowage::cluster
