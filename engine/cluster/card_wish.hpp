#pragma once

#include "engine/topology/card_sharing.hpp"

namespace stowage::cluster {

class CardBook;

/// What a pod has of a shared card.
struct CardShare {
    int card = 0; ///< In the layout's `sharedCards`.
    std::int64_t memory = 0;
    int cores = 0;
};

/// What a pod wants of shared cards.
struct CardWish {
    api::Labels choices; ///< The annotations that say which cards.

    // These are set by a scheduler that has defaults, and an order of cards, of its own.
    std::vector<topology::ShareAsk> asks;
    /// The shares of each ask; empty if some have no room.
    std::vector<std::vector<CardShare>> (*pick)(const CardBook&, const CardWish&) = nullptr;

    bool operator==(const CardWish&) const = default;
};

} // namespace stowage::cluster
