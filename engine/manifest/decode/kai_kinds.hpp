#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeKaiQueue(const Field& root);
MadeObject decodeKaiPodGroup(const Field& root);
MadeObject decodeKaiTopology(const Field& root);
MadeObject decodeSchedulingShard(const Field& root);

/// Refuses the annotations for a fraction of a GPU that KAI's admission would.
void checkKaiFraction(const Field& metadata, const api::PodSpec& spec);

} // namespace stowage::manifest
