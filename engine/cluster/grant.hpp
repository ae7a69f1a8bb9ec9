#pragma once

#include "engine/api/labels.hpp"
#include "engine/api/taints.hpp"

namespace stowage::cluster {

/// What a queue has admitted a workload with.
struct Grant {
    struct Domain {
        api::Labels nodeSelector;
        int count = 0;
    };

    struct PodSet {
        Name name;
        int count = 0;
        std::vector<Name> flavors;
        api::Labels nodeSelector;
        std::vector<api::Toleration> tolerations;
        api::Labels annotations;
        std::vector<Domain> domains; ///< Empty unless it is placed by topology.
    };

    Name clusterQueue;
    std::vector<PodSet> podSets;
};

} // namespace stowage::cluster
