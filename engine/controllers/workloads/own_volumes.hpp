#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// The pod's own copy of the spec, naming its own volumes, whose claims are made if they do not exist. Null if there
/// are no templates.
std::shared_ptr<const api::PodSpec>
withVolumes(World& world, const std::vector<std::shared_ptr<const api::PersistentVolumeClaim>>& templates,
            const api::PodSpec& from, Name ns, const std::string& podName);

} // namespace stowage::controllers
