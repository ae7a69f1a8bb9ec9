#pragma once

#include "engine/analysis/html/colours.hpp"
#include "engine/analysis/html/markup.hpp"

namespace stowage::analysis::html {

/// The servers in their racks, coloured by who holds their GPUs, with a legend. The more there are, the less it shows
/// of each. With `standsAlone` it is a file of its own.
Markup topologyPicture(const simulation::Frame& frame, const Colours& tenants, bool standsAlone);

} // namespace stowage::analysis::html
