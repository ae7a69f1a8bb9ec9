#pragma once

#include "engine/api/operator_workloads.hpp"
#include "engine/manifest/decode/field.hpp"

namespace stowage::manifest {

/// From a TrainJob's `spec`, in any of the three forms that its releases have had.
std::vector<api::TrainJob::Patch> decodeRuntimePatches(const Field& spec);

} // namespace stowage::manifest
