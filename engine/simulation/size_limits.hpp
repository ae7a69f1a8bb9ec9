#pragma once

#include "engine/manifest/document/document.hpp"

namespace stowage::simulation {

/// A few lines can ask for more nodes or replicas than memory holds. Names the object with which their sum passes the
/// limit, before any is made.
Notices checkSizeLimits(const manifest::Document& document);

} // namespace stowage::simulation
