#include "engine/controllers/kai/cycle.hpp"

#include "engine/controllers/api_server/pods.hpp"

#include <algorithm>

namespace stowage::controllers::kai {

void Cycle::withdrawPromises() {
    std::set<cluster::PodId> seen;
    for (const auto& [pod, former] : std::exchange(formerNodes, {})) {
        if (!seen.insert(pod).second || cluster()[pod].node == former) continue;
        if (cluster()[pod].node) cluster().detach(pod);
        if (former) cluster().attach(pod, former);
    }
    for (const cluster::PodId pod : seen)
        for (const cluster::ClaimId claim : claimsOf(cluster()[pod]))
            if (!cluster()[pod].node && std::ranges::binary_search(cluster()[claim].users, pod))
                cluster().setUser(claim, pod, false);
    for (; !formerAllocations.empty(); formerAllocations.pop_back()) {
        const cluster::ClaimId claim = formerAllocations.back().first;
        const auto& former = formerAllocations.back().second;
        // A pod that was bound since may have come to share it.
        const bool isBound = !former && std::ranges::any_of(bindings, [&](const Binding& binding) {
            return std::ranges::binary_search(cluster()[claim].users, binding.pod);
        });
        if (!isBound && cluster()[claim].allocation != former) cluster().setAllocation(claim, former);
    }
}

} // namespace stowage::controllers::kai
