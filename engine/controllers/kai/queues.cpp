#include "engine/controllers/kai/queues.hpp"

#include "engine/controllers/kai/fair_share.hpp"

#include <cmath>

namespace stowage::controllers::kai {
namespace {

std::optional<Dimension> dimensionBeyond(const Quantities& held, const Quantities& step, const Quantities& bound) {
    for (const Dimension i : kQuotaDimensions)
        if (step[i] > 0 && held[i] + step[i] > bound[i]) return i;
    return std::nullopt;
}

} // namespace

Queues::Queues(const std::vector<Listed>& listed) : m_queues(1) {
    std::map<Name, std::vector<const Listed*>> byParent;
    for (const Listed& each : listed) byParent[each.object->parent].push_back(&each);
    addBelow(kRoot, byParent);
}

void Queues::addBelow(int parent, std::map<Name, std::vector<const Listed*>>& byParent) {
    for (const Listed* listed : std::exchange(byParent[m_queues[parent].name], {})) {
        const int own = size();
        Queue queue{listed->object, listed->object->key.name, listed->isDeclared, listed->createdAt, parent};
        for (const Dimension i : kQuotaDimensions) {
            const api::kai::Queue::Terms& terms = listed->object->resources.at(i);
            queue.quota[i] = terms.quota < 0 ? kNoBound : std::round(terms.quota * kUnitOfField[i]);
            queue.limit[i] = terms.limit < 0 ? kNoBound : std::round(terms.limit * kUnitOfField[i]);
            queue.weight[i] = terms.weight;
        }
        m_positions[queue.name] = own;
        m_queues[parent].children.push_back(own);
        m_queues.push_back(std::move(queue));
        addBelow(own, byParent);
    }
    m_queues[parent].end = size();
}

int Queues::find(Name name) const {
    const auto found = m_positions.find(name);
    return found == m_positions.end() ? -1 : found->second;
}

void Queues::allocate(int queue, const Quantities& amount, bool isPreemptible, int sign) {
    for (; queue > kRoot; queue = m_queues[queue].parent) {
        m_queues[queue].allocated.add(amount, sign);
        if (!isPreemptible) m_queues[queue].fixed.add(amount, sign);
    }
}

void Queues::request(int queue, const Quantities& amount, int sign) {
    for (; queue > kRoot; queue = m_queues[queue].parent) m_queues[queue].request.add(amount, sign);
    m_isDivided = false;
}

void Queues::setUsage(int queue, const Quantities& usage) {
    m_queues[queue].usage = usage;
    m_isDivided = false;
}

void Queues::divide(const Quantities& offered, double kValue) {
    if (isDivided(offered)) return;
    m_isDivided = true;
    m_queues[kRoot].fairShare = offered;
    std::vector<Queue*> siblings;
    for (const Queue& parent : m_queues) {
        if (parent.isLeaf()) continue;
        siblings.clear();
        for (const int child : parent.children) siblings.push_back(&m_queues[child]);
        divideAmong(siblings, parent.fairShare, kValue);
    }
}

std::optional<Excess> Queues::excessOf(int queue, const Quantities& step, bool isPreemptible) const {
    for (int at = queue; at > kRoot; at = m_queues[at].parent)
        if (const auto beyond = dimensionBeyond(m_queues[at].allocated, step, m_queues[at].limit))
            return Excess{at, *beyond};
    return isPreemptible ? std::nullopt : excessOverQuota(queue, step);
}

std::optional<Excess> Queues::excessOverQuota(int queue, const Quantities& step) const {
    for (int at = queue; at > kRoot; at = m_queues[at].parent)
        if (const auto beyond = dimensionBeyond(m_queues[at].fixed, step, m_queues[at].quota))
            return Excess{at, *beyond, true};
    return std::nullopt;
}

std::pair<int, int> Queues::partingOf(int left, int right) const {
    const auto holds = [this](int above, int below) { return above <= below && below < m_queues[above].end; };
    int ours = left, theirs = right;
    while (!holds(m_queues[ours].parent, right)) ours = m_queues[ours].parent;
    while (!holds(m_queues[theirs].parent, left)) theirs = m_queues[theirs].parent;
    return {ours, theirs};
}

Time timeOfStamp(const Settings& settings, std::int64_t stamp) {
    // With no moment to count from, it is enough that they keep their order.
    constexpr std::int64_t kFarFuture = std::int64_t{1} << 38;
    return std::chrono::seconds(
        std::min<std::int64_t>(0, stamp - (settings.recordedAt != 0 ? settings.recordedAt : kFarFuture)));
}

} // namespace stowage::controllers::kai
