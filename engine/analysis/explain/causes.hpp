#pragma once

#include "engine/analysis/explain/blockers.hpp"
#include "engine/simulation/assessment.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// One plain sentence on why it waits, and a second where something lies behind that: a dead device, a rollout, a
/// gate, an autoscaler's limit. `servers` are those of its waiting pod, nearest first; there may be none.
std::string nameCause(const simulation::Simulation& simulation, cluster::WorkloadId root,
                      const simulation::Assessment& assessment, const std::vector<Prospect>& servers);

} // namespace stowage::analysis
