#include "tests/engine/properties/seeds.hpp"
#include "tests/engine/properties/tenant_checks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_tenants.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>

namespace stowage::test {
namespace {

/// The most tenths that the pods on one shared GPU have asked for.
int fullestSharedGpu(const cluster::Cluster& cluster) {
    std::map<std::pair<cluster::NodeId, Name>, int> tenths;
    int most = 0;
    for (const cluster::Pod& pod : cluster.pods())
        if (const Name share = pod.labels.valueOf(Name("share"));
            pod.phase == api::Phase::Running && !share.empty() && share != "0")
            most = std::max(most,
                            tenths[{pod.node, pod.labels.valueOf(Name("runai-gpu-group"))}] += std::stoi(share.str()));
    return most;
}

bool hasPreemptedFixedPod(const simulation::Simulation& run) {
    std::set<Name> fixed;
    for (const cluster::Pod& pod : run.cluster().pods())
        if (pod.labels.valueOf(Name("fixed")) == "true") fixed.insert(pod.name);
    int preempted = 0;
    for (const cluster::Event& event : run.world().history.events)
        preempted += event.type == cluster::EventType::PodPreempted && fixed.contains(event.name) ? 1 : 0;
    return preempted > 0;
}

TEST_CASE("Under KAI no queue passes its limit, no node or GPU is overfull, and what is not preemptible stays",
          "[properties][kai]") {
    int reached = 0, shared = 0, evicted = 0;
    for (std::uint64_t seed = 1; seed <= seeds(60); ++seed) {
        CAPTURE(seed);
        const RandomTenants tenants = randomKaiTenants(seed);
        simulation::Simulation run = runTo(documentOf(tenants.yaml), Time{0});
        for (; run.now() < kTenantsEnd; run.runTo(std::min(kTenantsEnd, run.nextWake()))) {
            CAPTURE(run.now().count());
            reached += requireWithinLimits(run.cluster(), tenants);
            const int tenths = fullestSharedGpu(run.cluster());
            if (tenths > 10) FAIL("a GPU holds " << tenths << " tenths");
            shared += tenths > 6 ? 1 : 0;
        }
        CHECK_FALSE(hasPreemptedFixedPod(run));
        evicted += run.world().preemptions;
    }
    // Otherwise the scenarios would be too easy to show anything.
    CHECK(reached > enough(100));
    CHECK(shared > enough(100));
    CHECK(evicted > enough(60));
}

TEST_CASE("KAI gives the same report when it tries every job and node, and when it is paused and copied",
          "[properties][kai]") {
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        CAPTURE(seed);
        requireSameAsPlainWhenPaused(documentOf(randomKaiTenants(seed).yaml), seed, {});
    }
}

} // namespace
} // namespace stowage::test
