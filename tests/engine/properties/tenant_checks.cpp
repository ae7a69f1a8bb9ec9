#include "tests/engine/properties/tenant_checks.hpp"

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

} // namespace

std::int64_t gpusHeldIn(const cluster::Cluster& cluster, const std::vector<std::string>& queues) {
    std::int64_t held = 0;
    for (const cluster::Pod& pod : cluster.pods())
        if (pod.phase == api::Phase::Running && !pod.terminating &&
            std::ranges::count(queues, pod.labels.valueOf(Name("queue")).str()) > 0)
            held += pod.spec->containers.front().resources.limits.amountOf(Name("nvidia.com/gpu")).units();
    return held;
}

std::string firstDifference(const Simulation& left, const Simulation& right) {
    const std::vector<std::string> ours = placementsOf(left), theirs = placementsOf(right);
    const auto at = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    return (at.first == ours.end() ? "" : *at.first + "; ") + (at.second == theirs.end() ? "" : *at.second);
}

} // namespace stowage::test
