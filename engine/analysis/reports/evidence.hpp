#pragma once

#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {

constexpr std::string_view kEvidenceTitle = "Measured against the real thing";

/// How far Stowage's model of a real component has been checked. docs/fidelity.md has the figures.
struct Evidence {
    std::string_view component;
    std::string_view recordings; ///< Its name in `./dev conformance`, if it has one.
    std::string_view version;    ///< The real one that was run. Empty if none was, for the release in use.
    std::string text;
};

/// For each component that the run uses.
std::vector<Evidence> evidenceFor(const simulation::Simulation& run);

} // namespace stowage::analysis
