#pragma once

#include "engine/api/object.hpp"

namespace stowage::api {

/// Stowage's record of how the objects beside it were read from a cluster.
struct Snapshot : Object {
    Name context; ///< Empty for kubectl's current one, and when it is redacted.
    bool redacted = false;
};

/// That a kind could not be read, and which conclusions that weakens.
std::string describeGap(std::string_view apiVersion, std::string_view kind, bool wasForbidden);
/// Whether those objects are work, or what work holds.
bool gapHidesWork(std::string_view apiVersion, std::string_view kind);

} // namespace stowage::api
