#pragma once

#include "engine/api/release.hpp"
#include "engine/api/scenario.hpp"
#include "engine/simulation/options.hpp"

#include <unordered_set>

namespace stowage::simulation {

/// The objects that have had a notice. The others made no difference.
using Noted = std::unordered_set<const api::Object*>;

/// The version and gates of a run: as the flags or the Scenario say, and otherwise as the objects need. Whatever it
/// decides by itself, and whatever that version would not take as written, gets a notice.
api::Release chooseRelease(const std::vector<api::ObjectPtr>& objects, const api::Scenario& scenario,
                           const Options& options, Notices& notices, std::vector<api::Gate>& missed, Noted& noted);
/// `needs the feature gate X, which is set off`
std::string describeMissed(api::Gate gate, const api::Release& release);

} // namespace stowage::simulation
