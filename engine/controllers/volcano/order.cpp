#include "engine/controllers/volcano/order.hpp"

namespace stowage::controllers::volcano {
namespace {

template <typename T>
int signOf(const T& left, const T& right) {
    return left < right ? -1 : right < left ? 1 : 0;
}

int compareByUsage(FairShare& fairShare, Time now, const Job& left, const Job& right) {
    constexpr double kMargin = 1;
    if (left.tenant == right.tenant || left.queue != right.queue || fairShare[left.tenant].dimension < 0) return 0;
    const double lead = fairShare.usageNow(left.tenant, now) - fairShare.usageNow(right.tenant, now);
    if (std::abs(lead) > kMargin) return lead < 0 ? -1 : 1;
    return signOf(fairShare[left.tenant].held, fairShare[right.tenant].held);
}

int compareShares(const Policy& policy, const Queue& left, const Queue& right) {
    if (left.share != right.share || !policy.has(Plugin::Capacity)) return signOf(left.share, right.share);
    return signOf(left.deserved.isEmpty(), right.deserved.isEmpty());
}

} // namespace

Precedence compareJobs(State& state, Time now, const Job& left, const Job& right) {
    for (const api::VolcanoConfig::Entry& entry : state.policy.voters(Hook::JobOrder)) {
        int sign = 0;
        switch (entry.plugin) {
        case Plugin::Priority: sign = signOf(right.priority, left.priority); break;
        case Plugin::Gang: sign = signOf(left.hasEnough(), right.hasEnough()); break;
        case Plugin::Sla: sign = signOf(left.overdueAt, right.overdueAt); break;
        case Plugin::FairShare: sign = compareByUsage(state.fairShare, now, left, right); break;
        default: sign = signOf(left.allocated.shareOf(state.room.total()), right.allocated.shareOf(state.room.total()));
        }
        if (sign != 0) return {sign, entry.plugin};
    }
    return {};
}

int kinshipOf(const Queues& queues, int left, int right) {
    const std::vector<int>&ours = queues[left].lineage, &theirs = queues[right].lineage;
    return static_cast<int>(std::mismatch(ours.rbegin(), ours.rend() - 1, theirs.rbegin(), theirs.rend() - 1).first -
                            ours.rbegin());
}

Precedence compareQueues(const State& state, int left, int right) {
    const Queues& queues = state.queues;
    const Queue &ours = queues[left], &theirs = queues[right];
    for (const api::VolcanoConfig::Entry& entry : state.policy.voters(Hook::QueueOrder)) {
        int sign = entry.plugin == Plugin::Drf ? state.hierarchicalShares().compare(*ours.object, *theirs.object)
                                               : signOf(theirs.object->priority, ours.object->priority);
        if (sign == 0 && entry.plugin != Plugin::Drf) {
            // Just below the fork; without a hierarchy, those are the queues themselves.
            const int shared = kinshipOf(queues, left, right);
            sign = compareShares(state.policy, queues[ours.lineage.rbegin()[shared]],
                                 queues[theirs.lineage.rbegin()[shared]]);
        }
        if (sign != 0) return {sign, entry.plugin};
    }
    return {signOf(std::pair(ours.createdAt, ours.name), std::pair(theirs.createdAt, theirs.name))};
}

bool Line::isBehind(JobId left, JobId right) const {
    const Job &ours = m_state.jobs[left], &theirs = m_state.jobs[right];
    const int sign = compareJobs(m_state, m_now, ours, theirs).sign;
    return sign != 0 ? sign > 0 : ours.seniority > theirs.seniority;
}

void Line::add(JobId id) {
    const Job& job = m_state.jobs[id];
    if (m_bucketOfTenant.empty()) m_bucketOfTenant.resize(m_state.fairShare.tenants().size(), -1);
    int& bucket = m_bucketOfTenant[job.tenant];
    if (bucket < 0) {
        bucket = static_cast<int>(m_buckets.size());
        m_buckets.push_back({job.queue});
    }
    m_buckets[bucket].heap.push_back(id);
    std::ranges::push_heap(m_buckets[bucket].heap, [this](JobId left, JobId right) { return isBehind(left, right); });
}

int Line::popQueue() {
    m_state.settleShares();
    const auto isLater = [this](int left, int right) { return compareQueues(m_state, left, right).sign > 0; };
    const auto hasJobs = [this](int queue) {
        return std::ranges::any_of(
            m_buckets, [queue](const Bucket& bucket) { return bucket.queue == queue && !bucket.heap.empty(); });
    };
    std::set<int> coming;
    if (m_lastQueue >= 0) coming.insert(m_lastQueue);
    if (!m_queueHeap) {
        m_queueHeap.emplace();
        for (const Bucket& bucket : m_buckets) coming.insert(bucket.queue);
    }
    for (const int queue : coming) {
        m_queueHeap->push_back(queue);
        std::ranges::push_heap(*m_queueHeap, isLater);
    }
    while (!m_queueHeap->empty()) {
        std::ranges::pop_heap(*m_queueHeap, isLater);
        const int queue = m_queueHeap->back();
        m_queueHeap->pop_back();
        if (hasJobs(queue)) return queue;
    }
    return -1;
}

JobId Line::take() {
    if (!m_drainsQueues && m_state.policy.asks(Hook::QueueOrder, Plugin::Drf)) m_lastQueue = popQueue();
    const auto isAhead = [this](const Bucket& left, const Bucket& right) {
        if (left.queue == right.queue) return isBehind(right.heap.front(), left.heap.front());
        if (left.queue == m_lastQueue || right.queue == m_lastQueue) return left.queue == m_lastQueue;
        m_state.settleShares();
        return compareQueues(m_state, left.queue, right.queue).sign < 0;
    };
    Bucket* best = nullptr;
    for (Bucket& bucket : m_buckets)
        if (!bucket.heap.empty() && (!best || isAhead(bucket, *best))) best = &bucket;
    if (!best) return {};
    if (m_drainsQueues) m_lastQueue = best->queue;
    std::ranges::pop_heap(best->heap, [this](JobId left, JobId right) { return isBehind(left, right); });
    const JobId job = best->heap.back();
    best->heap.pop_back();
    return job;
}

void Line::dropIf(const std::function<bool(const Job&)>& isDropped) {
    for (Bucket& bucket : m_buckets)
        if (std::erase_if(bucket.heap, [&](JobId job) { return isDropped(m_state.jobs[job]); }) > 0)
            std::ranges::make_heap(bucket.heap, [this](JobId left, JobId right) { return isBehind(left, right); });
}

} // namespace stowage::controllers::volcano
