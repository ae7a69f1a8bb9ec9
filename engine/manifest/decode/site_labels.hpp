#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeSiteLabels(const Field& root);

} // namespace stowage::manifest
