#pragma once

#include "engine/analysis/reports/report.hpp"

namespace stowage::test {

/// The report, and the series behind the charts.
inline std::string stateOf(const simulation::Simulation& run) {
    std::string state = analysis::jsonReport(run);
    for (const cluster::TenantSample& sample : run.world().history.tenants)
        state += fmt::format("tenant at {}: {} {}\n", sample.time.count(), sample.tenant, sample.gpus);
    for (const cluster::ClusterSample& sample : run.world().history.samples)
        state += fmt::format("cluster at {}: {} {} {} {} {}\n", sample.time.count(), sample.waitingWorkloads,
                             sample.pendingPods, sample.workingGpus, sample.idleGpus, sample.failedGpus);
    return state;
}

inline const std::string kSame = "the same";

/// Where two texts part. Whole reports would bury the difference.
inline std::string difference(const std::string& left, const std::string& right) {
    if (left == right) return kSame;
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    const std::size_t from = at - std::min<std::size_t>(at, 300);
    return fmt::format("{}\n--- against ---\n{}", left.substr(from, 600), right.substr(from, 600));
}

} // namespace stowage::test
