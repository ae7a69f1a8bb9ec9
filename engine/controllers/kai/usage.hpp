#pragma once

#include "engine/controllers/kai/queues.hpp"

#include <deque>
#include <map>

namespace stowage::controllers::kai {

/// What the usage database would answer: each queue's allocation over a window, as a part of the cluster's.
class UsageBook {
public:
    /// Counts the time since the last cycle, and hands the queues their usage if it is time to fetch it.
    void update(const api::kai::Shard::Usage& settings, const World& world, Queues& queues, bool areNew);
    /// What is held from now until the next cycle.
    void setRates(const Queues& queues, const Quantities& capacity);
    Time nextFetch() const { return m_nextFetch; }

private:
    /// By the queue's name. The empty one is the cluster's.
    using Sums = std::map<Name, Quantities>;

    void countUntil(const api::kai::Shard::Usage& settings, Time until);

    Sums m_rates;
    Sums m_sums;
    Time m_countedTo{0};
    Time m_nextFetch{0};
    /// The sums as they were at even steps of the window, to take off what has left it.
    std::deque<std::pair<Time, std::shared_ptr<const Sums>>> m_marks;
};

} // namespace stowage::controllers::kai
