#include "tests/engine/properties/tenant_checks.hpp"

#include "engine/analysis/reports/report.hpp"
#include "tests/engine/properties/checkers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::test {
namespace {

using simulation::Simulation;

std::vector<std::string> placementsOf(const Simulation& run) {
    std::vector<std::string> placements;
    for (const cluster::Event& event : run.world().history.events)
        if (event.type == cluster::EventType::PodBound)
            placements.push_back(fmt::format("{} {}", event.time.count(), event.message));
    return placements;
}

/// From the pods as they were written. One that is terminating no longer counts against its queue.
std::int64_t gpusHeldIn(const cluster::Cluster& cluster, const std::vector<std::string>& queues) {
    std::int64_t held = 0;
    for (const cluster::Pod& pod : cluster.pods())
        if (pod.phase == api::Phase::Running && !pod.terminating &&
            std::ranges::count(queues, pod.labels.valueOf(Name("queue")).str()) > 0)
            held += pod.spec->containers.front().resources.limits.amountOf(Name("nvidia.com/gpu")).units();
    return held;
}

} // namespace

int requireWithinLimits(const cluster::Cluster& cluster, const RandomTenants& tenants) {
    int reached = 0;
    for (const auto& [queue, limit] : tenants.capabilities) {
        const std::int64_t held = gpusHeldIn(cluster, limit.queues);
        if (held > limit.gpus) FAIL(queue << " holds " << held << " of " << limit.gpus);
        reached += held == limit.gpus ? 1 : 0;
    }
    if (const Faults faults = overAllocations(cluster); !faults.empty()) FAIL(faults.front());
    return reached;
}

void requireSameAsPlainWhenPaused(const manifest::Document& document, std::uint64_t seed, simulation::Options options) {
    const Simulation paused = runTo(document, Time(35'000 * seed % kTenantsEnd.count()), options);
    options.plain = true;
    const Simulation plain = runTo(document, kTenantsEnd, options);
    paused.tenancy();
    Simulation copy = paused;
    copy.runTo(kTenantsEnd);
    REQUIRE(firstDifference(copy, plain) == kNone);
    const bool isSame = analysis::jsonReport(copy) == analysis::jsonReport(plain);
    REQUIRE(isSame);
}

std::string firstDifference(const Simulation& left, const Simulation& right) {
    const std::vector<std::string> ours = placementsOf(left), theirs = placementsOf(right);
    const auto at = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    return (at.first == ours.end() ? "" : *at.first + "; ") + (at.second == theirs.end() ? "" : *at.second);
}

} // namespace stowage::test
