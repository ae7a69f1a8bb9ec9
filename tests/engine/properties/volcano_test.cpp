#include "tests/engine/properties/seeds.hpp"
#include "tests/engine/properties/tenant_checks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_tenants.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>

namespace stowage::test {
namespace {

using simulation::Simulation;

/// A pod that has just started, with fewer than its quorum running or done.
bool hasPartialGang(const Simulation& run) {
    const auto& pods = run.cluster().pods();
    // A later action of the same session may have evicted from a gang that was whole.
    std::set<Name> justEvicted;
    for (const cluster::Event& event : run.world().history.events)
        if (event.time == run.now() && event.type == cluster::EventType::PodPreempted) justEvicted.insert(event.name);
    return std::ranges::any_of(pods, [&](const cluster::Pod& pod) {
        if (pod.startedAt != run.now() || pod.shape->bestEffort) return false;
        // A pod that asks for nothing counts before it has a node.
        const auto counts = [&](const cluster::Pod& peer) {
            return peer.root == pod.root &&
                   (peer.startedAt == run.now() || peer.shape->bestEffort ||
                    (peer.startedAt && (!peer.terminating || justEvicted.contains(peer.name))));
        };
        return std::ranges::count_if(pods, counts) < std::stoi(pod.labels.valueOf(Name("quorum")).str());
    });
}

simulation::Options withCache(bool isOn) {
    return {.featureGates = {{"UnschedulableJobCache", isOn}}};
}

TEST_CASE("Under Volcano no queue passes its capability, no node is overfull and no gang starts in part",
          "[properties][volcano]") {
    int reached = 0, evicted = 0;
    for (std::uint64_t seed = 1; seed <= seeds(60); ++seed) {
        CAPTURE(seed);
        const RandomTenants tenants = randomTenants(seed, false);
        Simulation run = runTo(documentOf(tenants.yaml), Time{0}, withCache(seed % 2 == 0));
        for (; run.now() < kTenantsEnd; run.runTo(std::min(kTenantsEnd, run.nextWake()))) {
            CAPTURE(run.now().count());
            reached += requireWithinLimits(run.cluster(), tenants);
            if (hasPartialGang(run)) FAIL("a gang started in part");
        }
        evicted += run.world().preemptions;
    }
    // Otherwise the scenarios would be too easy to show anything.
    CHECK(reached > enough(100));
    CHECK(evicted > enough(10));
}

TEST_CASE("The Unschedulable Job Cache changes no placement where its hints are complete", "[properties][volcano]") {
    std::int64_t skipped = 0;
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        CAPTURE(seed);
        const manifest::Document document = documentOf(randomTenants(seed, true).yaml);
        const Simulation with = runTo(document, kTenantsEnd, withCache(true)),
                         without = runTo(document, kTenantsEnd, withCache(false));
        REQUIRE(firstDifference(with, without) == kNone);
        const auto on = with.tenancy().evaluations.value(), off = without.tenancy().evaluations.value();
        REQUIRE(on.made + on.skipped == off.made);
        REQUIRE(off.skipped == 0);
        skipped += on.skipped;
    }
    CHECK(skipped > enough(100'000));
}

TEST_CASE("Volcano gives the same report when it tries every job, and when it is paused and copied",
          "[properties][volcano]") {
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        CAPTURE(seed);
        requireSameAsPlainWhenPaused(documentOf(randomTenants(seed, false).yaml), seed, withCache(seed % 2 == 0));
    }
}

} // namespace
} // namespace stowage::test
