#pragma once

#include "engine/cluster/cluster.hpp"

#include <vector>

namespace stowage::cluster {

/// What is left of each of a node's shared cards. HAMi and Volcano's `deviceshare` both go by it.
class CardBook {
public:
    /// Of a server that is empty and well.
    explicit CardBook(const topology::ServerLayout& layout);
    /// Pods that are on the node and have no shares yet are entered as they would fit, up to `next` if that is there.
    CardBook(const Cluster& cluster, const Node& node, PodId next);
    /// With no pods, but as well or ill as it is.
    CardBook emptied() const;

    struct Fit {
        std::vector<CardShare> shares; ///< All that it asks for. Those with no room are on the emptiest cards.
        int wanted = 0;                ///< Cards, by the first container that lacks some; 0 if none does.
        int found = 0;
    };
    /// A pod that a cluster has placed gets the cards that its annotation names. Any other gets those that its
    /// scheduler picks, or else those that `deviceshare` would with no `SchedulePolicy`.
    Fit enter(const Pod& pod);
    void take(const CardShare& share);

    struct Left {
        std::int64_t memory = 0;
        int cores = 0;
        int shares = 0;
        int users = 0;
        bool isUnhealthy = false; ///< As far as its plugin has said.
    };
    const Left& leftOf(int card) const { return m_left[card]; }
    const std::vector<topology::SharedCard>& cards() const { return m_layout.sharedCards; }

private:
    bool hasRoom(const CardShare& share) const;
    std::vector<CardShare> sharesUnderHami(const Pod& pod) const;
    Fit enterInOrder(const Pod& pod);

    const topology::ServerLayout& m_layout;
    Name m_node;
    std::vector<Left> m_left;
};

/// Whether HAMi's device plugin has registered the node's GPUs.
bool hasHamiCards(const Cluster& cluster, const Node& node);

} // namespace stowage::cluster
