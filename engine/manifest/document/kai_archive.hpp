#pragma once

#include "engine/manifest/syntax/value.hpp"

namespace stowage::manifest {

/// Whether it is the `snapshot.json` that the KAI scheduler's snapshot plugin gives.
bool isKaiArchive(const Value& tree);
/// Its objects, each with its kind, and a SchedulingShard for its settings. It takes the tree's content.
Value objectsOfKaiArchive(Value& tree);

} // namespace stowage::manifest
