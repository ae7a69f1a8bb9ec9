#include "engine/controllers/kai/line.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

std::vector<int> queuesOf(const std::vector<VictimLine::Source>& sources) {
    std::vector<int> queues(sources.size());
    std::ranges::transform(sources, queues.begin(), &VictimLine::Source::queue);
    return queues;
}

} // namespace

Line::Line(const Shard& shard, std::span<const int> leaves, Filter admits)
    : m_shard(shard), m_admits(std::move(admits)), m_order(shard.queues, leaves, false), m_leaves(m_order.size()) {
    for (int position = 0; position < m_order.size(); ++position) {
        const std::vector<int>& lanes = shard.lanesOf(m_order.queueAt(position));
        m_leaves[position].heap.reserve(lanes.size());
        for (const int lane : lanes) push(position, lane, shard.lanes[lane].jobs.begin());
    }
}

void Line::push(int position, int at, std::set<Rank>::const_iterator from) {
    const Lane& lane = m_shard.lanes[at];
    // A filter refuses a whole lane, or only a few of its jobs.
    if (m_admits && !m_admits(lane, {})) return;
    while (from != lane.jobs.end() && m_admits && !m_admits(lane, from->job)) ++from;
    if (from == lane.jobs.end()) return;
    std::vector<Entry>& heap = m_leaves[position].heap;
    heap.push_back({*from, lane.isShared ? at : -1, lane.step});
    std::push_heap(heap.begin(), heap.end());
}

void Line::add(int queue, const Rank& rank, const Quantities& step) {
    std::vector<Entry>& heap = m_leaves[m_order.positionOf(queue)].heap;
    heap.push_back({rank, -1, step});
    std::push_heap(heap.begin(), heap.end());
    m_isRanked = false;
}

void Line::offerHead(int position) {
    const std::vector<Entry>& heap = m_leaves[position].heap;
    heap.empty() ? m_order.withdraw(position) : m_order.offer(position, heap.front().step);
}

JobId Line::take() {
    if (!std::exchange(m_isRanked, true)) {
        for (int position = 0; position < m_order.size(); ++position) offerHead(position);
        m_order.rankAll();
    } else if (m_lastLeaf >= 0) {
        offerHead(m_lastLeaf);
        m_order.rank(m_lastLeaf);
    }
    m_lastLeaf = m_order.best();
    if (m_lastLeaf < 0) return {};
    Leaf& leaf = m_leaves[m_lastLeaf];
    std::pop_heap(leaf.heap.begin(), leaf.heap.end());
    m_last = leaf.heap.back();
    leaf.heap.pop_back();
    if (m_last.lane >= 0) leaf.passedOver.push_back(m_last.lane);
    return m_last.rank.job;
}

void Line::keepLane() {
    const int lane = std::exchange(m_last.lane, -1);
    if (lane < 0) return;
    m_leaves[m_lastLeaf].passedOver.pop_back();
    push(m_lastLeaf, lane, m_shard.lanes[lane].jobs.upper_bound(m_last.rank));
}

void Line::resume() {
    m_isRanked = false;
    for (int position = 0; position < m_order.size(); ++position) {
        Leaf& leaf = m_leaves[position];
        if (!leaf.passedOver.empty() && (position == m_lastLeaf || !leaf.heap.empty())) {
            const Rank reached = position == m_lastLeaf ? m_last.rank : leaf.heap.front().rank;
            // A lane that has emptied may be in use again, for the job that was placed.
            for (const int lane : leaf.passedOver)
                if (m_shard.lanes[lane].isShared) push(position, lane, m_shard.lanes[lane].jobs.upper_bound(reached));
        }
        leaf.passedOver.clear();
    }
}

VictimLine::VictimLine(const Shard& shard, Jobs& jobs, const std::vector<Source>& sources, std::int64_t bound,
                       std::function<bool(const Job&)> admits)
    : m_jobs(jobs), m_bound(bound), m_admits(std::move(admits)), m_order(shard.queues, queuesOf(sources), true),
      m_leaves(m_order.size()) {
    for (const Source& source : sources) {
        const int position = m_order.positionOf(source.queue);
        m_leaves[position] = {source.jobs->rbegin(), source.jobs->rend()};
        advance(position);
    }
    m_order.rankAll();
}

void VictimLine::advance(int position) {
    Leaf& leaf = m_leaves[position];
    if (leaf.begun && !leaf.begun->empty()) leaf.setAside.push_back(std::move(*leaf.begun));
    leaf.begun.reset();
    while (leaf.next != leaf.end && leaf.next->priority < m_bound && !m_admits(m_jobs.peek(leaf.next->job)))
        ++leaf.next;
    const bool hasFresh = leaf.next != leaf.end && leaf.next->priority < m_bound;
    const auto last = std::ranges::max_element(leaf.setAside, std::less(), &Remains::rank);
    if (last != leaf.setAside.end() && (!hasFresh || *leaf.next < last->rank())) {
        leaf.begun = std::move(*last);
        leaf.setAside.erase(last);
    } else if (hasFresh) {
        leaf.begun = Remains(m_jobs[leaf.next++->job]);
    }
    // The queue is ranked as if it had lost that job, and all before it, whole.
    leaf.begun ? m_order.offer(position, {}, leaf.lost.add(leaf.begun->running())) : m_order.withdraw(position);
}

VictimLine::Batch VictimLine::take(const std::function<bool(const Task*)>& isTaken) {
    for (int position = m_order.best(); position >= 0; position = m_order.best()) {
        std::optional<Remains>& begun = m_leaves[position].begun;
        if (!begun) break;
        Batch batch{&m_jobs[begun->rank().job], begun->next()};
        const bool isNew = std::ranges::none_of(batch.tasks, isTaken);
        isNew ? begun->dropNext(batch.tasks) : begun->drop(isTaken);
        advance(position);
        m_order.rank(position);
        if (isNew) return batch;
    }
    return {};
}

} // namespace stowage::controllers::kai
