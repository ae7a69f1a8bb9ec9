#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace stowage::test {

/// Tenants that contend for a small cluster, for two hours.
struct RandomTenants {
    struct Limit {
        int gpus = 0;
        std::vector<std::string> queues; ///< The queue and all below it, as pods name them in their label `queue`.
    };

    std::string yaml;
    std::map<std::string, Limit> capabilities;
};

/// Under Volcano. A pod's label `quorum` is its gang's minimum. With `withCompleteHints` nothing happens that the
/// Unschedulable Job Cache is not told of: no SLA runs out, no eviction leaves a reservation to lapse, and no gang has
/// pods of two sizes, which can come to fit because another pod was placed.
RandomTenants randomTenants(std::uint64_t seed, bool withCompleteHints);
/// The same under KAI. A pod's label `fixed` says that it is not preemptible, and `share` is its part of a GPU in
/// tenths.
RandomTenants randomKaiTenants(std::uint64_t seed);

} // namespace stowage::test
