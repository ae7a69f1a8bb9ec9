#pragma once

#include "engine/api/workloads.hpp"
#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// `indexedByDefault` is for the Jobs of a JobSet.
api::JobSpec decodeJobSpec(const Field& spec, bool indexedByDefault = false);

} // namespace stowage::manifest
