#pragma once

#include "engine/api/object.hpp"

#include <set>

namespace stowage::api {

/// One that keeps in a ConfigMap something that bears on placement.
enum class Component : std::uint8_t { Expander, Volcano, VolcanoTopology, FairShare, Kueue, Autoscaler, Hami };
constexpr std::string_view kComponentNames = "Expander Volcano VolcanoTopology FairShare Kueue Autoscaler HAMi";

/// Stowage's record of how the objects beside it were read from a cluster.
struct Snapshot : Object {
    std::int64_t takenAt = 0;
    Name context; ///< Empty when it is redacted, or kubectl named none.
    bool redacted = false;
    std::set<std::pair<Name, Name>> unread; ///< The groups and kinds that could not be listed.
    std::vector<std::string> gaps;          ///< What could not be read, and which conclusions that weakens.
};

/// That a kind could not be read, and which conclusions that weakens.
std::string describeGap(std::string_view apiVersion, std::string_view kind, bool wasForbidden);
/// Whether those objects are work, or what work holds.
bool gapHidesWork(std::string_view apiVersion, std::string_view kind);
/// `configMap` is the one that could not be read; empty if none was found.
std::string describeMissingConfiguration(Component component, std::string_view configMap);

} // namespace stowage::api
