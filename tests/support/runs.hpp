#pragma once

#include "engine/simulation/simulation.hpp"

#include <stdexcept>

namespace stowage::test {

/// The value, or an exception with the first fault, which fails the test.
template <typename T>
T orThrow(manifest::Read<T> read) {
    if (!read) throw std::runtime_error(toString(read.error().front()));
    return std::move(*read);
}

inline manifest::Document documentOf(std::string yaml) {
    return orThrow(manifest::readText(std::move(yaml), "case.yaml"));
}

/// A run that has done all that is due by `time`.
inline simulation::Simulation runTo(const manifest::Document& document, Time time,
                                    const simulation::Options& options = {}) {
    simulation::Simulation simulation(orThrow(simulation::makeRunInput(document, options)));
    simulation.runTo(time);
    return simulation;
}

} // namespace stowage::test
