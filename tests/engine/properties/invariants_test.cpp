#include "engine/cluster/transaction.hpp"
#include "engine/core/random.hpp"
#include "engine/placement/attempt.hpp"
#include "engine/placement/devices/search.hpp"
#include "tests/engine/properties/checkers.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {
namespace {

using namespace std::chrono_literals;
using cluster::Cluster;
using cluster::EventType;
using simulation::Simulation;

constexpr Time kEnd = std::chrono::minutes(kScenarioMinutes);

const api::SchedulerProfile& defaultProfile() {
    static const api::SchedulerProfile kProfile;
    return kProfile;
}

Faults allFaults(const Simulation& run) {
    Faults all;
    for (const Faults& found : {overAllocations(run.cluster()), overlappingPartitions(run.cluster()),
                                unmetClaims(run.cluster()), partialGangs(run.cluster(), run.now())})
        all.insert(all.end(), found.begin(), found.end());
    if (std::string broken = run.cluster().findBrokenInvariant(); !broken.empty()) all.push_back(std::move(broken));
    for (const Notice& notice : run.notices())
        if (notice.message.starts_with("the run was stopped")) all.push_back(notice.message);
    return all;
}

/// The pods that are told that no node has room, though one does by a kernel that remembers nothing.
Faults overlookedPods(Cluster cluster) {
    Faults faults;
    placement::Kernel kernel(true);
    for (const cluster::Pod& pod : cluster.pods()) {
        if (pod.node || pod.ended() || pod.group || pod.why->reason != "Unschedulable") continue;
        placement::Attempt attempt(kernel, cluster, pod.id, defaultProfile());
        if (!attempt.refusal() &&
            std::ranges::any_of(cluster.nodeOrder(), [&](auto id) { return !attempt.filter(id); }))
            faults.push_back(pod.name.str());
    }
    return faults;
}

/// Lifts some pods and places others, as preemption and gangs do. Gives how many it placed.
int shuffle(Cluster& cluster, cluster::Transaction& transaction, placement::Kernel& kernel, Random& random) {
    int placed = 0;
    for (const cluster::Pod& pod : cluster.pods())
        if (pod.node && random.chance(40)) transaction.detach(pod.id);
    for (const cluster::Pod& pod : cluster.pods()) {
        if (pod.node || pod.ended() || std::ranges::count(pod.claims, cluster::ClaimId()) > 0) continue;
        placement::Attempt attempt(kernel, cluster, pod.id, defaultProfile());
        if (attempt.refusal()) continue;
        const auto node = std::ranges::find_if(cluster.nodeOrder(), [&](auto id) { return !attempt.filter(id); });
        if (node == cluster.nodeOrder().end()) continue;
        attempt.place(*node, transaction);
        ++placed;
    }
    return placed;
}

std::string describeResult(const placement::SearchResult& result) {
    std::string text = fmt::format("outcome {}", static_cast<int>(result.outcome));
    for (const placement::Choice& choice : result.choices)
        text += fmt::format(" {}={}", choice.option->spec->name, choice.candidate->device);
    return text;
}

/// A server of each kind with nothing on them, and two pods of a gang that wait.
Cluster emptyCluster() {
    const std::string pod = "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}, labels: {{gang: g, quorum: '2', "
                            "tree: t, tree-quorum: '2'}}}}, spec: {{schedulingGates: [{{name: example.com/hold}}], "
                            "resourceClaims: [{{name: gpu, resourceClaimName: gpu}}], containers: [{{name: main, "
                            "image: work, resources: {{requests: {{cpu: 60}}}}}}]}}}}\n";
    const std::string yaml = R"(
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: mig}, spec: {machine: hgx-h100-mig, replicas: 1}}
---
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: shared}, spec: {machine: hgx-h100-shared, replicas: 1}}
---
{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: gpu},
 spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}}
)";
    return runTo(documentOf(yaml + fmt::format(fmt::runtime(pod), "a") + fmt::format(fmt::runtime(pod), "b")), 0s)
        .cluster();
}

/// Hands out a device without asking whether it is free. With `gibibytes`, that much of a shared one.
void plantHold(Cluster& cluster, std::string_view node, std::string_view device, int gibibytes = 0) {
    cluster::AllocatedDevice held{Name("gpu"), cluster.device(Name("gpu.nvidia.com"), Name(node), Name(device))};
    held.shared = gibibytes > 0;
    if (held.shared) held.consumed[Name("memory")] = Quantity::fromUnits(std::int64_t{gibibytes} << 30);
    cluster.setAllocation(cluster.addClaim({}), std::make_shared<cluster::Allocation>(cluster::Allocation{{held}}));
}

std::string firstOf(const Faults& faults) {
    return faults.empty() ? "no fault" : faults.front();
}

} // namespace

TEST_CASE("Nothing is over-allocated, no partitions overlap and no gang is admitted in part", "[properties]") {
    std::map<EventType, int> seen;
    for (std::uint64_t seed = 1; seed <= seeds(150); ++seed) {
        const std::string yaml = randomScenario(seed);
        CAPTURE(seed, yaml);
        Simulation run = runTo(documentOf(yaml), 0s);
        for (; allFaults(run).empty() && run.nextWake() <= kEnd; run.runTo(run.nextWake())) {
        }
        CAPTURE(run.now().count());
        REQUIRE(firstOf(allFaults(run)) == "no fault");
        for (const cluster::Event& event : run.world().history.events) ++seen[event.type];
    }
    // A generator that stopped making these would leave the property with little to say.
    for (const EventType type : {EventType::PodBound, EventType::PodSucceeded, EventType::PodPreempted,
                                 EventType::PodEvicted, EventType::DeviceFailed, EventType::DeviceRepaired,
                                 EventType::NodeFailed, EventType::NodeDrained, EventType::GroupScheduled}) {
        CAPTURE(toString(type));
        CHECK(seen[type] >= enough(10));
    }
}

TEST_CASE("No pod sleeps through a change that makes room for it", "[properties]") {
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        CAPTURE(seed);
        for (Simulation run = runTo(documentOf(randomScenario(seed)), 0s); run.nextWake() <= kEnd;) {
            run.runTo(run.nextWake());
            CAPTURE(run.now().count());
            REQUIRE(firstOf(overlookedPods(run.cluster())) == "no fault");
        }
    }
}

TEST_CASE("A transaction that is rolled back leaves no trace", "[properties]") {
    int placed = 0;
    for (std::uint64_t seed = 1; seed <= seeds(100); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Cluster cluster = runTo(documentOf(randomScenario(seed)), std::chrono::minutes(random.below(70))).cluster();
        placement::Kernel kernel;
        const std::string atFirst = fingerprint(cluster);
        {
            cluster::Transaction outer(cluster);
            placed += shuffle(cluster, outer, kernel, random);
            const std::string inOuter = fingerprint(cluster);
            {
                cluster::Transaction dropped(cluster);
                placed += shuffle(cluster, dropped, kernel, random);
            }
            REQUIRE(fingerprint(cluster) == inOuter);
            cluster::Transaction kept(cluster);
            placed += shuffle(cluster, kept, kernel, random);
            kept.commitInto(outer);
        }
        REQUIRE(fingerprint(cluster) == atFirst);
    }
    CHECK(placed > enough(500));
}

TEST_CASE("Pruning does not change what the search for devices finds", "[properties]") {
    using Outcome = placement::SearchResult::Outcome;
    std::map<Outcome, int> seen;
    for (std::uint64_t seed = 1; seed <= seeds(300); ++seed) {
        const std::string yaml = randomDevicePuzzle(seed);
        CAPTURE(seed, yaml);
        const Simulation run = runTo(documentOf(yaml), 0s);
        const Cluster& cluster = run.cluster();
        std::vector<placement::ClaimDemand> demands;
        for (const cluster::ClaimId claim : cluster[cluster.findPod({Name("default"), Name("probe")})].claims)
            demands.push_back({claim, cluster[claim].spec});
        placement::SelectorAnswers answers(true);
        const auto problem = poseProblem(cluster, *cluster.nodes().begin(), demands, answers);
        REQUIRE(problem.has_value());
        const placement::SearchResult pruned = searchDevices(*problem, true), plain = searchDevices(*problem, false);
        REQUIRE(pruned.outcome != Outcome::GaveUp);
        if (plain.outcome != Outcome::GaveUp) REQUIRE(describeResult(pruned) == describeResult(plain));
        ++seen[plain.outcome];
    }
    CHECK(seen[Outcome::Found] >= enough(50));
    CHECK(seen[Outcome::NoFit] >= enough(50));
}

TEST_CASE("The checkers find planted faults", "[properties]") {
    Cluster cluster = emptyCluster();
    const cluster::PodId a{0}, b{1};
    const cluster::NodeId node = cluster.findNode(Name("mig-0"));

    SECTION("more CPU than the node has") {
        cluster.attach(a, node);
        CHECK(overAllocations(cluster).empty());
        cluster.attach(b, node);
        CHECK_THAT(firstOf(overAllocations(cluster)), mentions("cpu of mig-0: 120 held"));
    }
    SECTION("one device twice") {
        plantHold(cluster, "mig-0", "gpu-0");
        CHECK(overAllocations(cluster).empty());
        plantHold(cluster, "mig-0", "gpu-0");
        CHECK_THAT(firstOf(overAllocations(cluster)), mentions("mig-0/gpu-0: 2 held of 1"));
    }
    SECTION("more memory than a shared GPU has") {
        plantHold(cluster, "shared-0", "gpu-0", 50);
        plantHold(cluster, "shared-0", "gpu-0", 20);
        CHECK(overAllocations(cluster).empty());
        plantHold(cluster, "shared-0", "gpu-0", 20);
        CHECK_THAT(firstOf(overAllocations(cluster)), mentions("memory of gpu.nvidia.com/shared-0/gpu-0"));
    }
    SECTION("partitions over one slice") {
        plantHold(cluster, "mig-0", "gpu-0-mig-3g40gb-9-4");
        plantHold(cluster, "mig-0", "gpu-0-mig-1g10gb-19-3");
        CHECK(overlappingPartitions(cluster).empty());
        plantHold(cluster, "mig-0", "gpu-0-mig-1g10gb-19-6");
        CHECK_THAT(firstOf(overlappingPartitions(cluster)), mentions("slice 6 of GPU 0"));
        CHECK_THAT(firstOf(overAllocations(cluster)), mentions("counter"));
    }
    SECTION("a pod without its devices") {
        cluster.attach(a, node);
        CHECK_THAT(firstOf(unmetClaims(cluster)), mentions("a runs without"));
    }
    SECTION("part of a gang, and part of a tree") {
        cluster.edit(a).startedAt = 0s;
        CHECK_THAT(firstOf(partialGangs(cluster, 0s)), mentions("too few of its gang"));
        cluster.edit(b).startedAt = 0s;
        CHECK_THAT(firstOf(partialGangs(cluster, 0s)), mentions("too few groups of its tree"));
    }
    SECTION("books that do not agree with the records") {
        cluster.attach(a, node);
        CHECK(cluster.findBrokenInvariant().empty());
        cluster.edit(b).node = node;
        CHECK(cluster.findBrokenInvariant() == "pod b: its node does not list it");
        cluster.change(node).requested = {};
        CHECK_THAT(cluster.findBrokenInvariant(), mentions("node mig-0: what it counts as requested"));
    }
    SECTION("a change that was undone by hand, and so left its stamps") {
        const std::string before = fingerprint(cluster);
        cluster.attach(a, node);
        cluster.detach(a);
        CHECK(fingerprint(cluster) != before);
    }
}

} // namespace stowage::test
