#pragma once

#include "engine/analysis/schedulers/contest.hpp"

namespace stowage::analysis::schedulers {

/// Fills in a report's topics, tenants and workloads from its sides.
void drawUpStandings(Report& report);

} // namespace stowage::analysis::schedulers
