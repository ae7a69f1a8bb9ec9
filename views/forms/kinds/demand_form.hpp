#pragma once

#include "engine/manifest/syntax/value.hpp"

namespace stowage::views {

/// A Demand to start from.
manifest::Value firstDemand();

} // namespace stowage::views
