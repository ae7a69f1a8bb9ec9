#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

constexpr int kDefaultNodesPerRack = 4;

MadeObject decodeDemand(const Field& root);
MadeObject decodePlanQuestion(const Field& root);

/// The NodePool that a Plan's candidate stands for, with no size and no price.
Value poolOfCandidate(const Value& candidate);

/// Decodes an object that was put together from `source`, to which its faults and notices are charged.
api::ObjectPtr decodeAssembled(const Value& object, const Field& source);

} // namespace stowage::manifest
