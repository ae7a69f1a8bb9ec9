#pragma once

#include "engine/analysis/planner/problem.hpp"

namespace stowage::analysis::planner {

/// Over the seeds.
template <typename T>
struct Range {
    T least{};
    T most{};
};

/// A design, as simulation found it.
struct Design {
    ProblemPtr problem;
    Sizes sizes;
    double costPerHour = 0; ///< The mean of the seeds.
    Range<double> costRange;
    /// For each target. A seed's figure is its worst, whichever rack is lost.
    std::vector<Range<Duration>> figures;
    bool meetsTargets = false;
    bool isWithinLimits = false;
    /// It was so far from its targets that its runs were stopped, and its figures are only what they had reached.
    bool isHopeless = false;
    std::string worstLoss; ///< The rack, or the pool of the rack, whose loss hurt most; empty if none did.

    /// The longest of its figures.
    Range<Duration> wait() const;
};

/// What became of every design of a search.
struct DesignCounts {
    int designs = 0;
    int pastLimits = 0;
    int dearer = 0;    ///< At least as dear as the answer, which they cannot better in service.
    int bounded = 0;   ///< Sure to do worse, by their capacity.
    int simulated = 0; ///< With the answer.
    int untried = 0;   ///< Past the Plan's effort. Unless this is 0, a better design may exist.
};

struct OneFewer {
    std::size_t candidate = 0;
    Design design;
};

struct PolicyVerdict {
    Question::Policy policy = Question::Policy::Packing;
    std::string whyNotTried;
    std::optional<Design> better;
    DesignCounts tally;
};

struct Answer {
    /// If it misses a target, no design meets them all, and this comes closest.
    Design best;
    DesignCounts tally;
    std::vector<OneFewer> oneFewer;
    std::vector<PolicyVerdict> policies;
    std::vector<Design> measured; ///< Around the answer, and with it, by cost.
    Notices notices;
};

/// Whether no other of these designs is as cheap and waits less, or is cheaper and waits no longer.
bool isOnFrontier(const Design& design, const std::vector<Design>& designs);

} // namespace stowage::analysis::planner
