#pragma once

#include "engine/topology/catalogue.hpp"

namespace stowage::topology {

/// `1g10gb-me` for `1g.10gb+me`, as in a device's name.
std::string deviceSpelling(Name profile);
/// `1g.10gb.me` for `1g.10gb+me`, as in a resource or a label.
std::string resourceSpelling(Name profile);
/// The 3 of `3g.40gb`; 0 if it is not such a name.
int computeSlicesOf(std::string_view profile);

/// The placements of a profile, in either the driver's or the plugin's spelling. They are the machine's if it has the
/// profile, or else those usual for its size. `machine` may be null.
api::MigProfile resolveMigProfile(std::string_view profile, const api::Machine* machine);

} // namespace stowage::topology
