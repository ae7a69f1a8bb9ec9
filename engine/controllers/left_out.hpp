#pragma once

#include "engine/controllers/world.hpp"
#include "engine/core/left_out.hpp"

namespace stowage::controllers {

/// As `World::noticeAbout`, of a pod that does not take the room which it would take in a cluster.
inline void noticeLeftOut(World& world, const cluster::Pod& pod, std::string message) {
    const api::Object& origin = pod.source ? *pod.source : *world.cluster[pod.root].object;
    world.notice(leavingWorkOut(origin.notice(Severity::Warning, std::move(message))));
}

} // namespace stowage::controllers
