#pragma once

#include "engine/api/gangs.hpp"
#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// As the API server stores it: with its priority filled in, and without the fields whose gates are off. Null, with a
/// notice, if it is refused.
std::shared_ptr<const api::PodGroup> admitGroup(World& world, const api::PodGroup& written);

/// Whether it changes what may not change of a group. If so there is a notice.
bool refusesUpdate(World& world, const api::PodGroup& former, const api::PodGroup& admitted);
/// The same for a Workload's templates and a Job's `scheduling`. False for every other kind.
bool refusesUpdate(World& world, const api::ObjectPtr& object);

} // namespace stowage::controllers
