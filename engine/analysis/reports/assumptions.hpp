#pragma once

#include "engine/simulation/simulation.hpp"

namespace stowage::analysis {

struct Assumption {
    std::string_view name;
    std::string text;
};

/// What the run was given.
std::vector<Assumption> settingsOf(const manifest::Document& document, const simulation::Simulation& run,
                                   const simulation::Frame& frame);

/// A folder's name would tell the reader of the author's machine.
std::string_view fileName(Name path);
/// `a, b, and 3 more`
std::string firstFew(std::vector<std::string> items, std::size_t most);

} // namespace stowage::analysis
