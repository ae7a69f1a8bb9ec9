#pragma once

#include "engine/analysis/schedulers/translation.hpp"
#include "engine/cluster/reasons/condition.hpp"

namespace stowage::simulation {
class Simulation;
}

namespace stowage::analysis::schedulers {

/// How one workload of the document fared.
struct Fate {
    api::ObjectKey key; ///< As the document has it.
    int tenant = 0;
    cluster::WorkloadState state = cluster::WorkloadState::Waiting;
    bool hasStarted = false;
    Duration wait{0};                   ///< Until its quorum first ran, or else until the end.
    std::optional<Duration> turnaround; ///< Of one that ends: until it succeeded, or else until the end.
    int preemptions = 0;
    double lostGpuHours = 0;
    std::string why; ///< Of one that waits at the end, or has failed.
};

struct TenantUse {
    double gpus = 0; ///< At the end.
    double gpuHours = 0;
    double dueGpuHours = 0;   ///< What it both wanted and deserved.
    double shortGpuHours = 0; ///< The part of that which it did not have.
};

/// What a run comes to, by measures that mean the same under every scheduler.
struct Outcome {
    std::vector<Fate> fates;
    std::vector<TenantUse> tenants; ///< As in the account. A parent has none.
};

/// `translation` is null for the document as it was written. It is told of work that did not reach its scheduler.
Outcome outcomeOf(const simulation::Simulation& run, const Account& account, Translation* translation);

/// The last moment at which work was submitted, first started or succeeded.
Time lastProgressOf(const simulation::Simulation& run);

} // namespace stowage::analysis::schedulers
