#pragma once

#include "engine/api/object.hpp"
#include "engine/api/taints.hpp"

#include <algorithm>

namespace stowage::api::kueue {

/// A Workload, as a cluster recorded it for the job that owns it.
struct RecordedWorkload : Object {
    struct Domain {
        std::vector<Name> values; ///< By level.
        int count = 0;
    };

    struct PodSet {
        Name name;
        // As they were asked for. Kueue changes them in the job when it admits it.
        int count = 1;
        Labels nodeSelector;
        std::vector<Toleration> tolerations;

        std::optional<int> admitted;
        Labels flavors; ///< By resource.
        std::vector<Name> levels;
        std::vector<Domain> domains;
    };

    Name uid;
    std::vector<OwnerReference> owners;
    std::vector<PodSet> podSets;
    std::optional<int> priority;
    bool active = true;
    Name clusterQueue; ///< Empty unless it holds quota.
    bool isAdmitted = false;
    bool hasFinished = false;
    // Seconds since 1970.
    std::int64_t reservedAt = 0;
    std::int64_t timedOutAt = 0; ///< When it was last evicted for want of ready pods, or by a check.
    int requeues = 0;
    std::string message; ///< Why it has no quota.

    const PodSet* podSet(Name name) const {
        const auto found = std::ranges::find(podSets, name, &PodSet::name);
        return found != podSets.end() ? &*found : podSets.size() == 1 ? &podSets.front() : nullptr;
    }
};

} // namespace stowage::api::kueue
