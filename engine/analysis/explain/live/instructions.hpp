#pragma once

#include "engine/analysis/explain/live/procedure.hpp"

namespace stowage::analysis {

/// Fills in the fix's commands, and what has to be done by hand.
void addInstructions(Fix& fix, const Draft& draft, const Procedure& procedure, const cluster::Cluster& cluster);

/// Each changed object's name, and under it the lines of its YAML that change, beneath the path of each.
std::string diffOf(const Draft& draft, const Procedure& procedure);

} // namespace stowage::analysis
