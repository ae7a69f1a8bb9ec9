#pragma once

#include "engine/api/release.hpp"
#include "engine/api/scenario.hpp"
#include "engine/simulation/options.hpp"

namespace stowage::simulation {

/// The version and gates of a run: as the flags or the Scenario say, and otherwise as the objects need. Whatever it
/// decides by itself, and whatever that version would not take as written, gets a notice.
api::Release chooseRelease(const std::vector<api::ObjectPtr>& objects, const api::Scenario& scenario,
                           const Options& options, Notices& notices, std::vector<api::Gate>& missed);
/// `needs the feature gate X, which is set off`
std::string describeMissed(api::Gate gate, const api::Release& release);

} // namespace stowage::simulation
