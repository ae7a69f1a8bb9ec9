#pragma once

#include <string>

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis {

/// The report that docs/reference.md describes. The same run gives the same bytes.
std::string jsonReport(const simulation::Simulation& simulation);
/// Tables like kubectl's, and then why each waiting workload waits.
std::string textReport(const simulation::Simulation& simulation);

} // namespace stowage::analysis
