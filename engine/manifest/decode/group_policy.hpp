#pragma once

#include "engine/api/gangs.hpp"
#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// A Job's `.spec.scheduling`.
api::GroupPolicy decodeJobScheduling(const Field& field, int parallelism);

} // namespace stowage::manifest
