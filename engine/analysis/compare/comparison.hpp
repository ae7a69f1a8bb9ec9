#pragma once

#include "engine/analysis/compare/run_summary.hpp"

#include <array>

/// Two runs, A and B, at one moment. Every pair is in that order.
namespace stowage::analysis::compare {

enum class Unit : std::uint8_t { Count, Seconds, GpuHours, Percent, Index, Money };
enum class Better : std::uint8_t { Neither, Lower, Higher };
enum class Verdict : std::uint8_t { Same, Differs, Better, Worse }; ///< Of B.
std::string_view toString(Verdict verdict);

struct Measure {
    const char* field;
    const char* label;
    Unit unit = Unit::Count;
    Better better = Better::Neither;
    std::array<std::optional<double>, 2> values; ///< Empty where there is nothing to measure.
    /// Money, of a side with hardware that has no price. Its value is then empty.
    std::array<bool, 2> isUnpriced{};
    std::optional<double> pricedChange; ///< If both have the same such hardware, so that it cancels out.

    /// B less A.
    std::optional<double> change() const;
    Verdict verdict() const;
};

/// Waiting, use, fairness or cost; or one tenant.
struct Topic {
    std::string name;
    std::vector<Measure> measures;
};

struct WorkloadPair {
    api::ObjectKey key;
    std::array<std::optional<WorkloadOutcome>, 2> sides; ///< Empty in a run that does not have it.

    bool isEven = true; ///< As in the Comparison.

    Measure wait() const;
};

struct Comparison {
    Time time{0};
    std::vector<Topic> topics;
    std::vector<Topic> tenants;          ///< In order of name.
    std::vector<WorkloadPair> workloads; ///< Those that differ: first in state, then by how much in their wait.
    bool isEven = true; ///< False if one side leaves out work that the other does not. Then neither is better.
};

Comparison compareRuns(const RunSummary& a, const RunSummary& b);

} // namespace stowage::analysis::compare
