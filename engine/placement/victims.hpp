#pragma once

#include "engine/placement/diagnosis.hpp"

namespace stowage::placement {

struct Preemption {
    cluster::NodeId node; ///< Not set when no node would do.
    std::vector<cluster::PodId> victims;
    std::string failure;
    bool isError =
        false; ///< The failure then silences the other plugins. ///< Upstream's words, when there is no node.
};

/// The node where evicting pods of lower priority makes room at the least harm, as DefaultPreemption chooses it.
/// Above 100 such nodes only some are tried, starting where `seed` says.
Preemption findVictims(Attempt& attempt, const Diagnosis& diagnosis, std::uint64_t seed, Time now);

} // namespace stowage::placement
