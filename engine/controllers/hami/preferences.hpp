#pragma once

#include "engine/cluster/shared_cards.hpp"

#include <array>

namespace stowage::controllers::hami {

/// What a pod's annotations say of the cards that it would have, and in which order.
class Preferences {
public:
    explicit Preferences(const api::Labels& choices);

    bool allowsType(const topology::SharedCard& card) const;
    bool allowsId(const topology::SharedCard& card) const;

    /// The card with the greatest is tried first.
    using Rank = std::array<double, 4>;
    Rank rankOf(const topology::SharedCard& card, const cluster::CardBook::Left& left,
                const topology::ShareAsk& ask) const;

    bool bindsNuma = false;
    bool wantsIdleCards = false; ///< `mutex`
    bool followsLinks = false;   ///< `topology-aware`
    /// Of places, cores and memory in a card's score. Not set if they cannot be read.
    std::optional<std::array<float, 3>> weights = std::array{1.F, 1.F, 1.F};

private:
    enum class Key : std::uint8_t { Fullest, Emptiest, FewestUsers, LastNuma, FirstNuma, LastIndex };

    void readPolicy(Name policy);

    const api::Labels& m_choices;
    std::vector<Key> m_keys;
};

} // namespace stowage::controllers::hami
