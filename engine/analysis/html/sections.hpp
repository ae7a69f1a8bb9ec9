#pragma once

#include "engine/analysis/html/html_report.hpp"
#include "engine/analysis/html/markup.hpp"
#include "engine/simulation/simulation.hpp"

namespace stowage::analysis::html {

/// What a report is about.
struct Subject {
    const ReportRequest& request;
    const simulation::Simulation& run;
    const simulation::Frame& frame;
};

/// What waits and why, what has failed, and where components disagree.
Markup findingsOf(const Subject& subject);
/// What the run was given, and what it leaves out.
Markup assumptionsOf(const Subject& subject);

} // namespace stowage::analysis::html
