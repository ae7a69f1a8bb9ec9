#pragma once

#include "engine/placement/attempt.hpp"

namespace stowage::placement {

struct Ranking {
    cluster::NodeId best;
    std::shared_ptr<const cluster::Scores> scores; ///< Only if they were asked for.
};

/// Scores nodes that have passed the filter. `tieBreak` picks among those with the top score.
/// `extra` is what a scheduler adds of its own to each node's total, and `packing` is GpuPacking's score.
Ranking rankNodes(Attempt& attempt, std::span<const cluster::NodeId> nodes, std::uint64_t tieBreak, bool keepScores,
                  std::span<const double> extra = {}, std::vector<int> packing = {});
std::vector<double> totalScores(Attempt& attempt, std::span<const cluster::NodeId> nodes,
                                std::span<const double> extra);

/// A tie-break from the pod's name, so that adding one workload does not move the pods of another. In a snapshot
/// it is from the pod's place in the input, so that redacting the names changes nothing.
std::uint64_t luckOf(std::uint64_t seed, const cluster::Cluster& cluster, const cluster::Pod& pod);

} // namespace stowage::placement
