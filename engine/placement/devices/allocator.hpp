#pragma once

#include "engine/cluster/reasons/rejection.hpp"
#include "engine/placement/devices/screening.hpp"

namespace stowage::placement {

using cluster::Cause;
using cluster::Rejection;

struct ClaimDemand {
    cluster::ClaimId claim;
    std::shared_ptr<const api::ClaimSpec> spec;
};

struct Solution {
    std::vector<cluster::Allocation> allocations; ///< One for each demand.
    int preference = 0;                           ///< Higher for earlier alternatives of `firstAvailable`.
};

/// Finds devices for all of a pod's claims on one node: the first answer in upstream's order of search.
class DeviceAllocator {
public:
    explicit DeviceAllocator(bool plain) : m_plain(plain), m_answers(plain) {}

    Result<Solution, Rejection> allocate(const cluster::Cluster& cluster, const cluster::Node& node,
                                         const std::vector<ClaimDemand>& demands);
    SelectorAnswers& answers() { return m_answers; }

private:
    bool m_plain;
    SelectorAnswers m_answers;
};

} // namespace stowage::placement
