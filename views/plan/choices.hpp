#pragma once

#include "views/inspector/sheet.hpp"
#include "views/plan/plan_run.hpp"

namespace stowage::views {

/// A design that the view offers: a point of the chart, and a row of the list.
struct ListedDesign {
    planner::Design design;
    std::string policy; ///< Empty unless it needs one.
    bool isAnswer = false;
    bool isOnFrontier = false;

    /// `8 h100 + 4 l40s, with MIG`
    std::string title() const;
    Tone tone() const;
};

/// By cost.
std::vector<ListedDesign> choicesOf(const PlanRun& run);
/// How it does against each target; and for the answer, what one node fewer and each policy would do.
Sheet describeChoice(const ListedDesign& choice, const PlanRun& run);

} // namespace stowage::views
