#pragma once

#include "engine/analysis/html/colours.hpp"
#include "engine/analysis/html/markup.hpp"

namespace stowage::analysis::html {

/// The run up to the frame, a card for each chart. Nothing for a run that has taken no time.
Markup chartsOf(const simulation::Frame& frame, const Colours& tenants);

} // namespace stowage::analysis::html
