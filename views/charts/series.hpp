#pragma once

#include "views/session/selection.hpp"

namespace stowage::views {

enum class Plot : std::uint8_t { Tenants, GpuTime, Jobs, Queue };

/// Stacked quantities over time. Each value holds from its time until the next.
struct Stack {
    std::vector<std::string> bands; ///< From the bottom up.
    std::vector<Time> times;
    std::vector<std::vector<double>> values; ///< For each time, one for each band.
    Time end{0};
    double ceiling = 0; ///< The least that the axis should reach.
};

/// Up to the frame's moment, in at most `columns` steps. Each step shows its most notable moment, so that no spike
/// is lost.
Stack stackOf(const Frame& frame, Plot plot, int columns);

} // namespace stowage::views
