#pragma once

#include "engine/analysis/planner/bounds.hpp"
#include "engine/analysis/planner/supervision.hpp"
#include "engine/analysis/planner/trial_results.hpp"

#include <span>

namespace stowage::analysis::planner {

/// Where a design ranks; the least is the best. No two tie, so the best is the same in whatever order they are judged.
struct Rank {
    std::int64_t overspend = 0; ///< Costs are in millionths.
    /// Each figure over its target, worst first. When the goal is the cheapest, all that meet theirs count as 1.
    std::vector<double> strains;
    std::int64_t cost = 0;
    std::size_t design = 0;

    auto operator<=>(const Rank&) const = default;
    bool meetsAll() const { return overspend == 0 && strains.front() <= 1; }
};

/// The rank to beat, which threads share.
class RankToBeat {
public:
    explicit RankToBeat(std::optional<Rank> rank = {}) : m_rank(std::move(rank)) {}

    std::optional<Rank> get() const;
    bool isBeatenBy(const Rank& rank) const;
    void offer(const Rank& rank);

private:
    mutable std::mutex m_mutex;
    std::optional<Rank> m_rank;
};

/// Holds designs to a problem's targets, on every seed and with each rack lost in turn.
class Judge {
public:
    Judge(ProblemPtr problem, TrialResults& results, Supervisor& supervisor);

    enum class Prospect : std::uint8_t { PastLimits, Dearer, Bounded, Open };
    /// Whether it could beat the bar, by arithmetic alone.
    Prospect prospectOf(std::size_t design, const Rank& bar) const;
    /// In its hardest case.
    double headroomOf(const Sizes& sizes) const;

    /// Offers the design to the bar, unless it turns out that it cannot beat it: its runs stop at that moment.
    void judge(std::size_t design, RankToBeat& bar);
    /// The same, if the results holds all its runs.
    void recall(std::size_t design, RankToBeat& bar) const;

    enum class Depth : std::uint8_t {
        UntilItMisses, ///< Stops after the hardest case if that misses, and gives up on a hopeless run.
        Whole,
    };
    Design measure(const Sizes& sizes, Depth depth);
    /// Of a run on the first seed, since only a run knows all that it did not model.
    Notices noticesOf(const Sizes& sizes) const;

private:
    struct Case {
        Trial trial;
        std::string loss; ///< Empty for the design as it is.
    };

    /// The hardest first.
    std::vector<Case> casesOf(const Sizes& sizes) const;
    std::vector<Case> withSeeds(std::span<const Case> cases) const;
    std::vector<double> strainsOf(const WaitFigures& figures) const;
    Rank rankOf(const Sizes& sizes, const WaitFigures& figures, std::int64_t meteredCosts, std::size_t design) const;
    /// The least that it can come to, given what each of its runs has shown.
    Rank rankOf(std::size_t design, const std::vector<Case>& runs, const std::vector<TrialOutcome>& outcomes) const;
    std::vector<TrialOutcome> knownOutcomes(const std::vector<Case>& runs) const;
    bool isHopeless(const WaitFigures& figures) const;
    TrialOutcome run(const Trial& trial, const std::function<bool(const TrialOutcome&)>& goesOn);
    TrialOutcome observe(const Trial& trial, Depth depth);
    Design describe(const Sizes& sizes, const std::vector<Case>& runs, const std::vector<TrialOutcome>& outcomes) const;

    ProblemPtr m_problem;
    TrialRunner m_runner;
    Bounds m_bounds;
    TrialResults& m_results;
    Supervisor& m_supervisor;
};

} // namespace stowage::analysis::planner
