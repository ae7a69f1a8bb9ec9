#pragma once

#include "engine/controllers/world.hpp"
#include "engine/placement/room.hpp"

namespace stowage::controllers {

/// Without this much room a pod's cycle, or its gang's, is sure to fail and to change nothing but its words.
struct Need {
    /// What those that can share one measure of the room have in common.
    struct Kind {
        const cluster::PodShape* shape = nullptr; ///< Without its size, once it is a family's.
        std::vector<const api::ClaimSpec*> claims;
        bool hasExtendedClaim = false;
        bool judgesDevices = true; ///< Not for a pod with a claim that others may share.
        int pods = 1;
        Name topologyKey;
        std::optional<int> preemptsBelow;
        bool mayLoseRace = false; ///< It is yet to be told if it would fit but for the gang that has just started.

        auto operator<=>(const Kind&) const = default;
    };

    Kind kind;
    cluster::PodId sample;   ///< A pod with that shape and such claims.
    cluster::NodeId awaited; ///< The node whose victims it waits for. It needs nothing more there than a change.
};

/// Both are for one that has just been refused, and are empty where more than room could change the outcome.
std::optional<Need> needOf(const World& world, const cluster::Pod& pod);
std::optional<Need> needOf(const World& world, const cluster::Group& gang);

} // namespace stowage::controllers
