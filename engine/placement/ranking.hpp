#pragma once

#include "engine/placement/attempt.hpp"

namespace stowage::placement {

struct Ranking {
    cluster::NodeId best;
    std::shared_ptr<const cluster::Scores> scores; ///< Only if they were asked for.
};

/// Scores nodes that have passed the filter. `tieBreak` picks among those with the top score.
Ranking rankNodes(Attempt& attempt, std::span<const cluster::NodeId> nodes, std::uint64_t tieBreak, bool keepScores);

} // namespace stowage::placement
