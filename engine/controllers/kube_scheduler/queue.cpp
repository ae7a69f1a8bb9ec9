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
    rouse(position);
    m_triedAt.insert_or_assign(m_triedAt.end(), position, std::nullopt);
    if (m_cursor && *m_cursor <= position) return;
    m_cursor = position;
    m_sleepers.reconsider();
}

void SchedulingQueue::remove(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (empty()) return;
    if (const Position position = positionOf(cluster, pod); m_triedAt.erase(position) == 0) rouse(position);
}

bool SchedulingQueue::has(const cluster::Cluster& cluster, cluster::PodId pod) const {
    const Position position = positionOf(cluster, pod);
    return m_triedAt.contains(position) || m_sleepers.has(position) || m_parked.contains(position);
}

void SchedulingQueue::markTried(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (const Position position = positionOf(cluster, pod); m_triedAt.contains(position) || rouse(position))
        m_triedAt[position] = cluster.stamp();
}

void SchedulingQueue::lull(Sleepers::Means means, std::span<const cluster::PodId> pods, const Need& need) {
    std::vector<Position> positions;
    for (const cluster::PodId pod : pods) positions.push_back(positionOf(means.cluster, pod));
    if (!m_sleepers.add(means, positions, need)) return;
    for (const Position& position : positions) m_triedAt.erase(position);
}

void SchedulingQueue::park(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (const Position position = positionOf(cluster, pod); m_triedAt.erase(position) > 0) m_parked.insert(position);
}

void SchedulingQueue::wake(const cluster::Cluster& cluster, cluster::PodId pod) {
    if (const Position position = positionOf(cluster, pod); rouse(position)) m_triedAt[position];
}

void SchedulingQueue::wakeAll() {
    for (const Position& position : m_sleepers.takeAll()) m_triedAt[position];
    for (const Position& position : std::exchange(m_parked, {})) m_triedAt[position];
}

void SchedulingQueue::wakeStirred(const cluster::Cluster& cluster) {
    for (const Position& position : m_sleepers.takeStirred(cluster)) m_triedAt[position];
}

std::vector<cluster::PodId> SchedulingQueue::soundAsleep(Sleepers::Means means, cluster::PodId only) {
    wakeStirred(means.cluster);
    const Position position = only ? positionOf(means.cluster, only) : Position();
    return m_sleepers.withoutRoom(means, only ? &position : nullptr);
}

cluster::PodId SchedulingQueue::next(Sleepers::Means means) {
    const cluster::Stamp stamp = means.cluster.stamp();
    while (!empty()) {
        if (m_knownStamp != stamp || (!m_cursor && m_passStamp != stamp)) {
            m_cursor = kFrontOfQueue;
            m_passStamp = m_knownStamp = stamp;
            m_sleepers.reconsider();
        }
        if (!m_cursor) break;
        wakeStirred(means.cluster);
        auto entry = m_triedAt.lower_bound(*m_cursor);
        while (entry != m_triedAt.end() && entry->second == stamp) ++entry;
        if (const auto woken =
                m_sleepers.takeFirst(means, *m_cursor, entry == m_triedAt.end() ? nullptr : &entry->first))
            entry = m_triedAt.try_emplace(*woken).first;
        if (entry != m_triedAt.end()) {
            entry->second = stamp;
            m_cursor = entry->first;
            return std::get<cluster::PodId>(entry->first);
        }
        m_cursor.reset();
    }
    return {};
}

} // namespace stowage::controllers
