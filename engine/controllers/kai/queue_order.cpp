#include "engine/controllers/kai/queue_order.hpp"

#include <algorithm>

namespace stowage::controllers::kai {
namespace {

double dominantShare(const Queues& queues, const Queue& queue, const Quantities& held) {
    constexpr double kPenaltyOfUnentitled = 1000;
    double most = 0;
    for (const Dimension i : kQuotaDimensions) {
        const double base =
            queue.entitlement[i] == kNoBound ? queues[Queues::kRoot].fairShare[i] : queue.entitlement[i];
        most = std::max(most, base == 0 ? held[i] / (i == kGpu ? kOneGpu : 1) * kPenaltyOfUnentitled : held[i] / base);
    }
    return most;
}

} // namespace

Standing standingOf(const Queues& queues, int at, const Quantities& step, const Quantities& lost) {
    const Queue& queue = queues[at];
    const Quantities with = queue.allocated.plus(step);
    Standing standing{.queue = at,
                      .isOverFairShare = true,
                      .exceedsQuota = !with.isWithin(queue.quota),
                      .priority = queue.priority(),
                      .shareWithStep = dominantShare(queues, queue, with.plus(lost, -1)),
                      .share = dominantShare(queues, queue, queue.allocated)};
    for (const Dimension i : kQuotaDimensions) {
        standing.isOverFairShare &= queue.allocated[i] > queue.fairShare[i];
        standing.isUnentitled |= queue.entitlement[i] == 0 && with[i] > 0;
    }
    return standing;
}

Precedence compare(const Queues& queues, const Standing& left, const Standing& right) {
    using enum QueueRule;
    if (left.isOverFairShare != right.isOverFairShare) return {right.isOverFairShare, FairShare};
    if (left.exceedsQuota != right.exceedsQuota) return {right.exceedsQuota, Quota};
    if (left.priority != right.priority) return {left.priority > right.priority, Priority};
    if (left.isUnentitled != right.isUnentitled) return {right.isUnentitled, Unentitled};
    if (left.shareWithStep != right.shareWithStep) return {left.shareWithStep < right.shareWithStep, ShareWithStep};
    if (left.share != right.share) return {left.share < right.share, Share};
    const Queue &ours = queues[left.queue], &theirs = queues[right.queue];
    if (const bool isLess = ours.entitlement.isWithin(theirs.entitlement);
        isLess != theirs.entitlement.isWithin(ours.entitlement))
        return {isLess, Entitlement};
    // KAI breaks a tie of age at random. Siblings lie in order of name.
    return {std::pair(ours.createdAt, left.queue) < std::pair(theirs.createdAt, right.queue), Age};
}

QueueOrder::QueueOrder(const Queues& queues, std::span<const int> leaves, bool isReversed)
    : m_queues(queues), m_isReversed(isReversed) {
    if (leaves.empty()) return;
    std::vector<int> sorted(leaves.begin(), leaves.end());
    std::ranges::sort(sorted);
    int top = sorted.front();
    while (queues[top].end <= sorted.back()) top = queues[top].parent;

    m_nodes.reserve(sorted.size() + 1);
    m_nodes.push_back({.standing = {top}});
    for (const int leaf : sorted) {
        if (leaf <= queueAt(size() - 1)) continue;
        // A branch is ranked by its best job, which may be in any of its leaves.
        int branch = leaf;
        while (queues[branch].parent != top) branch = queues[branch].parent;
        const int shift = size() - branch;
        for (int queue = branch; queue < queues[branch].end; ++queue)
            m_nodes.push_back({{queue}, queue == branch ? 0 : queues[queue].parent + shift, queues[queue].end + shift});
    }
    m_nodes.front().end = size();
}

int QueueOrder::positionOf(int queue) const {
    return static_cast<int>(
        std::ranges::lower_bound(m_nodes, queue, {}, [](const Node& node) { return node.standing.queue; }) -
        m_nodes.begin());
}

void QueueOrder::offer(int position, const Quantities& step, const Quantities& lost) {
    Node& node = m_nodes[position];
    std::tie(node.best, node.step, node.lost) = std::tie(position, step, lost);
}

void QueueOrder::rankOne(int position) {
    Node& node = m_nodes[position];
    if (node.end > position + 1) {
        const Node* best = nullptr;
        for (int at = position + 1; at < node.end; at = m_nodes[at].end)
            if (const Node& child = m_nodes[at];
                child.best >= 0 && (!best || compare(m_queues, child.standing, best->standing).isAhead != m_isReversed))
                best = &child;
        node.best = best ? best->best : -1;
    }
    if (node.best >= 0 && position > 0)
        node.standing = standingOf(m_queues, node.standing.queue, m_nodes[node.best].step, m_nodes[node.best].lost);
}

void QueueOrder::rank(int position) {
    for (; position >= 0; position = m_nodes[position].parent) rankOne(position);
}

void QueueOrder::rankAll() {
    for (int position = size() - 1; position >= 0; --position) rankOne(position);
}

} // namespace stowage::controllers::kai
