#include "engine/controllers/volcano/room.hpp"

#include <algorithm>

namespace stowage::controllers::volcano {
namespace {

std::int64_t slotsIn(const double* row, const Resources& request) {
    double slots = 1e9;
    for (int i = request.size() - 1; i >= 0; --i) {
        if (request[i] <= 0) continue;
        if (request[i] > row[i]) return 0;
        slots = std::min(slots, row[i] / request[i]);
    }
    return static_cast<std::int64_t>(slots);
}

} // namespace

bool Room::follow(const cluster::Cluster& cluster, const Dimensions& dimensions) {
    bool hasNewTotal = false;
    if (const auto width = static_cast<std::size_t>(dimensions.size()); width != m_width) {
        *this = {};
        m_width = width;
        hasNewTotal = true;
    }
    if (m_stamp == cluster.stamp() && m_taken.empty() && !hasNewTotal) return false;
    m_stamp = cluster.stamp();
    const std::size_t nodes = cluster.nodes().size();
    m_stamps.resize(nodes);
    for (auto* table : {&m_allocatable, &m_idle, &m_future, &m_opening, &m_counted, &m_journaled})
        table->resize(nodes * m_width);
    if (std::exchange(m_epoch, cluster.epoch()) != cluster.epoch()) std::ranges::fill(m_stamps, ~cluster::Stamp{0});
    for (const cluster::NodeId node : m_taken) m_stamps[node.index] = ~cluster::Stamp{0};
    m_taken.clear();
    for (cluster::NodeId node{0}; node.index < static_cast<int>(nodes); ++node.index)
        if (m_stamps[node.index] != cluster.stamp(node)) hasNewTotal |= read(cluster, cluster[node], dimensions);
    writeJournal();
    return hasNewTotal;
}

bool Room::read(const cluster::Cluster& cluster, const cluster::Node& node, const Dimensions& dimensions) {
    m_stamps[node.id.index] = cluster.stamp(node.id);
    m_unjournaled.push_back(node.id);
    cluster::Amounts releasing;
    for (const cluster::PodId id : node.pods)
        if (const cluster::Pod& pod = cluster[id]; pod.terminating) {
            releasing.add(pod.shape->requests, 1);
            releasing.add(dimensions.nameOf(kPods), 1);
        }
    const std::size_t ofPods = at(node.id) + kPods;
    m_releasing += static_cast<double>(releasing[dimensions.nameOf(kPods)]) -
                   (m_opening[ofPods] - m_allocatable[ofPods] + m_counted[ofPods]);
    bool hasNewTotal = false;
    for (int i = 0; i < dimensions.size(); ++i) {
        const Name name = dimensions.nameOf(i);
        const std::size_t cell = at(node.id) + i;
        const double allocatable = node.removedAt ? 0 : Dimensions::fromAmount(i, node.allocatable[name]);
        const double used = Dimensions::fromAmount(i, i == kPods ? std::ssize(node.pods) : node.requested[name]);
        hasNewTotal |= allocatable != m_allocatable[cell];
        m_total.at(i) += allocatable - std::exchange(m_allocatable[cell], allocatable);
        m_used.at(i) += used - std::exchange(m_counted[cell], used);
        m_idle[cell] = allocatable - used;
        m_opening[cell] = m_future[cell] = m_idle[cell] + Dimensions::fromAmount(i, releasing[name]);
    }
    return hasNewTotal;
}

void Room::take(cluster::NodeId node, const Resources& request, double now, double later) {
    for (int i = 0; i < request.size(); ++i) {
        m_idle[at(node) + i] -= now * request[i];
        m_future[at(node) + i] -= later * request[i];
    }
    m_taken.push_back(node);
    m_unjournaled.push_back(node);
}

void Room::writeJournal() {
    const auto width = static_cast<std::ptrdiff_t>(m_width);
    for (const cluster::NodeId node : m_unjournaled) {
        const auto before = m_journaled.begin() + node.index * width, after = m_future.begin() + node.index * width;
        if (std::equal(before, before + width, after)) continue;
        // Past this length, counting afresh is quicker than catching up.
        if (m_journal.size() > m_future.size()) {
            m_journalStart += std::ssize(m_journal) / (2 * width);
            m_journal.clear();
        }
        m_journal.insert(m_journal.end(), before, before + width);
        m_journal.insert(m_journal.end(), after, after + width);
        std::copy(after, after + width, before);
    }
    m_unjournaled.clear();
}

std::int64_t Room::slotsFor(int kind, const Resources& request) {
    if (!m_unjournaled.empty()) writeJournal();
    if (kind >= std::ssize(m_slots)) m_slots.resize(static_cast<std::size_t>(kind) + 1);
    Slots& slots = m_slots[kind];
    const std::size_t step = 2 * m_width;
    if (slots.asOf < m_journalStart) {
        slots = {0, m_journalStart + static_cast<std::int64_t>(m_journal.size() / step)};
        for (std::size_t row = 0; row < m_future.size(); row += m_width)
            slots.count += slotsIn(&m_future[row], request);
    }
    for (std::size_t entry = (slots.asOf - m_journalStart) * step; entry < m_journal.size();
         entry += step, ++slots.asOf)
        slots.count += slotsIn(&m_journal[entry + m_width], request) - slotsIn(&m_journal[entry], request);
    return slots.count;
}

} // namespace stowage::controllers::volcano
