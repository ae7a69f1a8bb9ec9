#include "engine/controllers/kube_scheduler/queue.hpp"

namespace stowage::controllers {

SchedulingQueue::Position SchedulingQueue::positionOf(const cluster::Cluster& cluster, cluster::PodId id) {
    const cluster::Pod& pod = cluster[id];
    constexpr std::int64_t kLast = std::numeric_limits<std::int64_t>::max();
    const std::int64_t priority = -std::int64_t{pod.shape->priority};
    // Coscheduling keeps a gang's pods together, and so does the activation of those that come back from Permit.
    if (pod.group && cluster[pod.group].kind == cluster::Group::Kind::Coscheduling)
        return {priority, pod.createdAt, kLast, pod.group.index, id};
    if (pod.queuedAt > pod.createdAt) return {priority, pod.queuedAt, kLast, pod.group.index, id};
    const std::int64_t recorded = pod.source ? pod.source->createdAt : 0;
    return {priority, pod.createdAt, recorded > 0 ? recorded : kLast, cluster[pod.root].submission, id};
}

void SchedulingQueue::add(const cluster::Cluster& cluster, cluster::PodId pod) {
    const Position position = positionOf(cluster, pod);
    m_triedAt.insert_or_assign(m_triedAt.end(), position, std::nullopt);
    if (!m_cursor || position < *m_cursor) m_cursor = position;
}

void SchedulingQueue::remove(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (m_triedAt.empty()) return;
    m_bookmark.entry.reset();
    m_triedAt.erase(positionOf(cluster, pod));
}

void SchedulingQueue::markTried(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (const auto entry = m_triedAt.find(positionOf(cluster, pod)); entry != m_triedAt.end())
        entry->second = cluster.stamp();
}

cluster::PodId SchedulingQueue::next(const cluster::Cluster& cluster) {
    while (!m_triedAt.empty()) {
        if (m_knownStamp != cluster.stamp() || (!m_cursor && m_passStamp != cluster.stamp())) {
            m_cursor = m_triedAt.begin()->first;
            m_passStamp = m_knownStamp = cluster.stamp();
        }
        if (!m_cursor) break;
        const bool isMarked = m_bookmark.entry && (*m_bookmark.entry)->first == *m_cursor;
        for (auto entry = isMarked ? *m_bookmark.entry : m_triedAt.lower_bound(*m_cursor); entry != m_triedAt.end();
             ++entry) {
            if (std::exchange(entry->second, cluster.stamp()) == cluster.stamp()) continue;
            m_bookmark.entry = entry;
            m_cursor = entry->first;
            return std::get<cluster::PodId>(entry->first);
        }
        m_cursor.reset();
    }
    return {};
}

} // namespace stowage::controllers
