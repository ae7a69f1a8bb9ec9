#pragma once

#include "engine/api/object.hpp"
#include "engine/api/release.hpp"

namespace stowage::simulation {

/// The gates without which a field of this object would do nothing in that release.
std::vector<api::Gate> gatesNeededBy(const api::ObjectPtr& object, const api::Release& release);

} // namespace stowage::simulation
