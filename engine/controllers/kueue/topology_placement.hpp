#pragma once

#include "engine/controllers/kueue/state.hpp"

namespace stowage::controllers::kueue {

struct NoRoom {
    std::size_t set = 0;
    std::string cause; ///< Empty unless it was asked for.
};

/// Finds domains for each pod set that has a topology flavor. It takes none of them.
std::optional<NoRoom> assignDomains(State& state, const cluster::Cluster& cluster, const Workload& wl,
                                    Assignment& assignment, bool explain);

} // namespace stowage::controllers::kueue
