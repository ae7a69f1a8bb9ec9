#pragma once

#include "engine/analysis/html/html_report.hpp"

namespace stowage::analysis {

/// One page with a time slider, which loads nothing. It runs from the start to the request's `at`, or to the end. A
/// long run is thinned to a few hundred moments. Empty if it was given up.
manifest::Read<std::string> htmlReplay(const ReportRequest& request);

} // namespace stowage::analysis
