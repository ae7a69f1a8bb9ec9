#pragma once

#include "engine/manifest/decode/decoders.hpp"

namespace stowage::manifest {

MadeObject decodeLesson(const Field& root);

} // namespace stowage::manifest
