#pragma once

#include "engine/api/machine.hpp"

namespace stowage::api {

/// Places the named profiles on one GPU, in order of their first slice. Fails if one is unknown, or has no room.
Result<std::vector<MigPlacement>> layOutPartitions(const Machine::Gpus& gpus, const std::vector<Name>& profiles);

} // namespace stowage::api
