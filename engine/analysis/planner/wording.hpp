#pragma once

#include "engine/analysis/planner/answer.hpp"

/// An answer in plain words, for the terminal and the window alike.
namespace stowage::analysis::planner {

/// `Jobs of 2 to 8 GPUs`, `Inference short`.
std::string targetName(const Question& question, std::size_t target);
/// To two units: `0s`, `12m to 1h5m`, `never`.
std::string describe(Range<Duration> range);
/// The same, and `over 1d` for a hopeless design.
std::string describeFigure(const Design& design, std::size_t target);
/// `8 h100 + up to 4 burst`
std::string describeSizes(const Problem& problem, const Sizes& sizes);
std::string describeSizes(const Design& design);
/// `Meets every target`, or the one that it misses by most.
std::string verdictOf(const Design& design);

std::string headlineOf(const Answer& answer);
/// How far it is proven that nothing is better.
std::string describe(const DesignCounts& tally);
std::string describe(const OneFewer& fewer, const Design& best);
std::string describe(const PolicyVerdict& verdict, const Design& best);

} // namespace stowage::analysis::planner
