#pragma once

#include "engine/controllers/world.hpp"

namespace stowage::controllers {

/// What an autoscaler keeps an eye on between its loops.
struct ScalingWatch {
    std::set<cluster::PodId> pending;

    /// Gives whether the change could alter what the next loop decides.
    bool observe(const World& world, const Change& change) {
        using enum Change::Type;
        if (change.type == PodBound || change.type == PodEnded) pending.erase(change.pod);
        if (change.type != PodActivity)
            return change.type != DevicesChanged && change.type != WorkloadStatus && change.type != PodCreated;
        if (world.cluster[change.pod].phase != api::Phase::Pending) return false;
        pending.insert(change.pod);
        return true;
    }
};

} // namespace stowage::controllers
