#pragma once

#include "engine/controllers/kai/queues.hpp"

#include <span>

namespace stowage::controllers::kai {

/// How a queue stands against its siblings, with the step of its best job in hand.
struct Standing {
    int queue = -1;
    bool isOverFairShare = false;
    bool exceedsQuota = false;
    int priority = 0;
    bool isUnentitled = false;
    double shareWithStep = 0;
    double share = 0;
};
/// `lost` is what it would no longer hold, when victims are ordered.
Standing standingOf(const Queues& queues, int queue, const Quantities& step, const Quantities& lost = {});

/// The first rule that tells two siblings apart.
enum class QueueRule : std::uint8_t { FairShare, Quota, Priority, Unentitled, ShareWithStep, Share, Entitlement, Age };
struct Precedence {
    bool isAhead = false;
    QueueRule rule = QueueRule::Age;
};
Precedence compare(const Queues& queues, const Standing& left, const Standing& right);

/// Finds the leaf whose turn it is, from the top down.
class QueueOrder {
public:
    /// It holds those leaves, and all other queues that can bear on their order. Each starts with nothing to offer.
    QueueOrder(const Queues& queues, std::span<const int> leaves, bool isReversed);

    /// Queues go by their position here.
    int size() const { return static_cast<int>(m_nodes.size()); }
    int queueAt(int position) const { return m_nodes[position].standing.queue; }
    int positionOf(int queue) const;

    /// What the leaf's best job would take, and what the leaf would lose. Neither counts before `rank`.
    void offer(int position, const Quantities& step, const Quantities& lost = {});
    void withdraw(int position) { m_nodes[position].best = -1; }
    /// Ranks a leaf and its ancestors anew.
    void rank(int position);
    /// For when what the queues hold has changed.
    void rankAll();
    /// -1 if no leaf has anything to offer.
    int best() const { return m_nodes.empty() ? -1 : m_nodes.front().best; }

private:
    struct Node {
        Standing standing;
        int parent = -1;
        int end = 0;
        int best = -1; ///< The leaf below it, or itself.
        Quantities step{};
        Quantities lost{};
    };

    void rankOne(int position);

    const Queues& m_queues;
    bool m_isReversed;
    std::vector<Node> m_nodes;
};

} // namespace stowage::controllers::kai
