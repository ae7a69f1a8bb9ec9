#include "engine/controllers/kai/fair_share.hpp"

#include <algorithm>
#include <cmath>

namespace stowage::controllers::kai {
namespace {

/// A queue that asks for more than it has been given so far.
struct Claimant {
    Queue* queue = nullptr;
    int priority = 0;
    double lacks = 0;
    double weight = 0;
    double lostToRounding = 0;
};

class Division {
public:
    Division(Dimension dimension, double amount, double kValue)
        : m_of(dimension), m_unit(dimension == kGpu ? kOneGpu : 1), m_left(amount), m_kValue(kValue) {}

    void run(std::span<Queue* const> siblings, std::vector<Claimant>& claimants) {
        const double amount = m_left;
        claimants.clear();
        for (Queue* queue : siblings) {
            const double asked = std::min(queue->request[m_of], queue->limit[m_of]);
            const double own = std::min(asked, queue->quota[m_of] == kNoBound ? amount : queue->quota[m_of]);
            queue->fairShare[m_of] = own;
            m_left -= own;
            if (own < asked && queue->weight[m_of] > 0) claimants.push_back({queue, queue->priority(), asked - own});
        }
        if (m_left <= 0) return;
        if (!std::ranges::is_sorted(claimants, std::greater(), &Claimant::priority))
            std::ranges::stable_sort(claimants, std::greater(), &Claimant::priority);
        for (auto first = claimants.begin(); first != claimants.end();) {
            const auto last =
                std::ranges::upper_bound(first, claimants.end(), first->priority, std::greater(), &Claimant::priority);
            while (m_left > 0 && offerRound({first, last})) {
            }
            first = last;
        }
        handOutTheRest(claimants);
    }

private:
    void give(Claimant& claimant, double amount) {
        claimant.queue->fairShare[m_of] += amount;
        claimant.lacks -= amount;
        m_left -= amount;
    }

    /// Whether one of them took less than it was offered.
    bool offerRound(std::span<Claimant> equals) {
        double written = 0, adjusted = 0;
        for (const Claimant& each : equals) written += each.lacks > 0 ? each.queue->weight[m_of] : 0;
        for (Claimant& each : equals) {
            const double part = each.lacks > 0 ? each.queue->weight[m_of] / written : 0;
            each.weight = std::max(0.0, part + m_kValue * (part - each.queue->usage[m_of]));
            adjusted += each.weight;
        }
        if (adjusted == 0) return false;
        const double units = m_left / m_unit;
        bool leftSome = false;
        for (Claimant& each : equals) {
            if (each.lacks <= 0) continue;
            const double offer = units * (each.weight / adjusted), lacks = each.lacks / m_unit;
            if (lacks <= offer) {
                leftSome |= lacks < offer;
                each.lostToRounding = 0;
                give(each, each.lacks);
                continue;
            }
            if (offer > std::floor(offer)) each.lostToRounding = offer - std::floor(offer);
            give(each, std::floor(offer) * m_unit);
        }
        return leftSome;
    }

    void handOutTheRest(std::vector<Claimant>& claimants) {
        if (m_left <= 0) return;
        std::erase_if(claimants, [](const Claimant& each) { return each.lostToRounding == 0; });
        // The address stands for the name: siblings lie in that order.
        std::ranges::sort(claimants, {}, [](const Claimant& each) {
            return std::tuple(-std::int64_t{each.priority}, -each.lostToRounding, each.queue->createdAt, each.queue);
        });
        for (Claimant& each : claimants) give(each, std::min(m_unit, m_left));
    }

    Dimension m_of;
    double m_unit;
    double m_left;
    double m_kValue;
};

} // namespace

void divideAmong(std::span<Queue* const> siblings, const Quantities& amount, double kValue) {
    std::vector<Claimant> claimants;
    claimants.reserve(siblings.size());
    for (const Dimension i : kQuotaDimensions) {
        Division(i, amount[i], kValue).run(siblings, claimants);
        for (Queue* queue : siblings)
            queue->entitlement[i] = std::min(queue->limit[i], std::max(queue->quota[i], queue->fairShare[i]));
    }
}

} // namespace stowage::controllers::kai
