#pragma once

#include "views/session/selection.hpp"

#include <QString>

namespace stowage::views {

/// Indexes into the frame's disagreements: those that still hold first, then the dearest.
std::vector<int> findingsInOrder(const Frame& frame);
/// `$412 in 45 min so far, and $55 more each hour`, or only how long it has lasted.
QString costOf(const simulation::Disagreement& finding);

} // namespace stowage::views
