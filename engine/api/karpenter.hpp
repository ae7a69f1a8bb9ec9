#pragma once

#include "engine/api/object.hpp"
#include "engine/api/resources.hpp"
#include "engine/api/taints.hpp"

namespace stowage::api {

inline const Name kKarpenterPoolLabel{"karpenter.sh/nodepool"};
inline const Name kCapacityTypeLabel{"karpenter.sh/capacity-type"};

/// A `karpenter.sh` NodePool: a filter over instance types, with what it adds to their nodes. The defaults are
/// upstream's.
struct KarpenterNodePool : Object {
    struct Budget {
        IntOrPercent nodes{10, true};
        bool coversEmpty = true;
        bool coversUnderutilized = true;
    };

    std::vector<Requirement> requirements;
    Labels nodeLabels;
    Labels nodeAnnotations;
    std::vector<Taint> taints;
    ResourceList limits; ///< `nodes` counts as a resource.
    int weight = 0;

    bool onlyWhenEmpty = false;
    Duration consolidateAfter{0}; ///< kNever switches consolidation off.
    std::vector<Budget> budgets{{}};
};

} // namespace stowage::api
