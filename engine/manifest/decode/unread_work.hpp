#pragma once

#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// Whether it describes pods or asks for accelerators, anywhere within it. It needs no schema.
bool holdsWork(const Value& value);
/// Whether an object of a kind that is not modelled would have a cluster run pods.
bool isUnreadWorkload(const Value& object);
/// Whether a Kustomization would give other workloads than the files around it do.
bool changesWork(const Value& kustomization);

/// A warning that is marked as one of work left out.
void leaveOut(const Field& field, std::string_view what);

} // namespace stowage::manifest
