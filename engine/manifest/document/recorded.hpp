#pragma once

#include "engine/manifest/document/document.hpp"

#include <string_view>

/// What a cluster has stored, as against what a user has written.
namespace stowage::manifest {

/// As an object's `resourceVersion`. An API server cannot parse it, so `kubectl apply` cannot strip the live object.
inline constexpr std::string_view kNotForApply = "recorded-by-stowage-do-not-apply";

/// Whether it bears an API server's marks.
bool isRecorded(const Value& object);
/// A recorded object gets kNotForApply. Any other is left alone.
Value notForApply(Value object);
/// The same, for an object of a snapshot that Stowage took, which lacks all that placement does not need.
ManifestPtr notForApply(const ManifestPtr& manifest);
/// Without its status, and without what the API server wrote into its metadata.
Value withoutServerFields(Value object);

} // namespace stowage::manifest
