#include "engine/analysis/planner/design_document.hpp"
#include "engine/analysis/planner/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plans.hpp"

namespace stowage::analysis::planner {
namespace {

using namespace std::chrono_literals;
using test::ownObject;
using test::timedJob;

const std::string kH100 = "name: h100, machine: hgx-h100, deviceMode: DevicePlugin, pricePerHour: 10, maxNodes: 8";

/// Each takes a whole server for an hour.
std::string jobsAtOnce(int count, std::string_view at = "0s") {
    std::string yaml;
    for (int i = 0; i < count; ++i) yaml += timedJob(fmt::format("job-{}-{}", at, i), 8, at, "1h");
    return yaml;
}

std::string planOf(const std::string& candidate, const std::string& rest) {
    return ownObject("Plan", fmt::format("seeds: 1, candidates: [{{{}}}], {}", candidate, rest));
}

Answer answerTo(std::string yaml) {
    return *solve(test::problemOf(std::move(yaml)));
}

TEST_CASE("The planner gives the answer that can be worked out by hand", "[planner]") {
    struct Case {
        const char* name;
        std::string candidate;
        std::string rest;
        int nodes;
        bool meets;
        Duration wait;
    };
    // Six jobs at once on n servers: the last waits ceil(6 / n) - 1 hours.
    const Case cases[] = {
        {"no wait", kH100, "targets: {waits: [{p95: 0s}]}", 6, true, 0h},
        {"a wait of just the target", kH100, "targets: {waits: [{p95: 1h}]}", 3, true, 1h},
        {"a second less", kH100, "targets: {waits: [{p95: 59m59s}]}", 6, true, 0h},
        {"a rack of two lost", kH100 + ", nodesPerRack: 2", "targets: {waits: [{p95: 1h}], rackLost: true}", 5, true,
         1h},
        {"too small a budget", kH100, "targets: {waits: [{p95: 0s}]}, limits: {costPerHour: 55}", 3, false, 1h},
        {"the best service in a budget", kH100, "goal: BestService, limits: {costPerHour: 75}", 6, true, 0h},
        {"the best service in a power limit", kH100 + ", kilowatts: 10.2",
         "goal: BestService, limits: {kilowatts: 30.6}", 3, true, 1h},
    };
    for (const Case& each : cases) DYNAMIC_SECTION(each.name) {
            const Answer answer = answerTo(jobsAtOnce(6) + planOf(each.candidate, each.rest));
            CHECK(answer.best.sizes == Sizes{each.nodes});
            CHECK(answer.best.costPerHour == 10.0 * each.nodes);
            CHECK(answer.best.meetsTargets == each.meets);
            CHECK(answer.best.wait().most == each.wait);
            CHECK(answer.tally.untried == 0);
        }
}

TEST_CASE("One job in twenty may be late, and one node fewer says what it would do", "[planner]") {
    const std::string plan = planOf(kH100, "targets: {waits: [{p95: 0s}]}");
    std::string spread;
    for (int hour = 1; hour <= 17; ++hour) spread += jobsAtOnce(1, fmt::format("{}h", 2 * hour));
    const Answer answer = answerTo(jobsAtOnce(3) + spread + plan);
    CHECK(answer.best.sizes == Sizes{2});
    REQUIRE(answer.oneFewer.size() == 1);
    CHECK(verdictOf(answer.oneFewer[0].design) == "All jobs: 1h, against 0s");
}

TEST_CASE("Totals do not decide: jobs of 5 GPUs take a server of 8 each", "[planner]") {
    std::string yaml = planOf(kH100, "targets: {waits: [{p95: 0s}]}");
    for (int i = 0; i < 6; ++i) yaml += timedJob(fmt::format("job-{}", i), 5, "0s", "1h");
    CHECK(answerTo(yaml).best.sizes == Sizes{6});
}

TEST_CASE("A target that nothing can meet does not excuse the others", "[planner]") {
    const Answer answer = answerTo(jobsAtOnce(4) + timedJob("huge", 16, "0s", "1h") +
                                   planOf(kH100, "targets: {waits: [{upToGpus: 8, p95: 1h}, {p95: 1h}]}"));
    CHECK(answer.best.sizes == Sizes{2});
    CHECK(headlineOf(answer) == "No design meets every target. This one comes closest");
    CHECK(verdictOf(answer.best) == "Jobs over 8 GPUs: never served, against 1h");
}

TEST_CASE("Inference is never short at its peak, nor with one of the input's own racks lost", "[planner]") {
    const std::string demand =
        ownObject("Demand", "period: 1d, services: [{name: chat, lowReplicas: 1, peakReplicas: 25}]");
    CHECK(answerTo(demand + planOf(kH100, "targets: {inferenceShort: 0s}")).best.sizes == Sizes{4});
    // The input's 4 servers would do, but without a rack of 3 they need 3 more.
    const std::string own = ownObject("NodePool", "machine: hgx-h100, deviceMode: DevicePlugin, replicas: 4, "
                                                  "nodesPerRack: 3, pricePerHour: 1");
    const Answer answer =
        answerTo(demand + own + planOf(kH100 + ", nodesPerRack: 1", "targets: {inferenceShort: 0s, rackLost: true}"));
    CHECK(answer.best.sizes == Sizes{3});
    CHECK(answer.best.costPerHour == 34);
    CHECK(answer.oneFewer.at(0).design.worstLoss == "it-rack-0");
}

TEST_CASE("The time that a preempted job spends waiting counts", "[planner]") {
    const std::string yaml =
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9}\n" +
        timedJob("low", 8, "0s", "3h") + timedJob("high", 8, "1h", "2h", "priorityClassName: high");
    CHECK(answerTo(yaml + planOf(kH100, "targets: {waits: [{p95: 1h}]}")).best.sizes == Sizes{2});
}

TEST_CASE("A steady load is bought, and a rare peak is rented", "[planner]") {
    // A purchase of 87,600 over 1,460 days is 2.50 an hour.
    const Answer answer = answerTo(timedJob("steady", 8, "0s", "100h") + jobsAtOnce(3, "50h") + ownObject("Plan", R"(
        seeds: 1, targets: {waits: [{p95: 10m}]}, candidates: [
          {name: own, machine: hgx-h100, deviceMode: DevicePlugin, purchasePrice: 87600, pricePerHour: 0.5, maxNodes: 4},
          {name: rent, machine: hgx-h100, deviceMode: DevicePlugin, terms: OnDemand, pricePerHour: 10, maxNodes: 4}])"));
    CHECK(answer.best.sizes == Sizes{1, 4});
    // Three servers for an hour's work and ten idle minutes, in 100 hours.
    CHECK_THAT(answer.best.costPerHour, Catch::Matchers::WithinAbs(3 + 3 * 10 * (70.0 / 60) / 100, 0.01));
}

TEST_CASE("Each policy saves the hardware that it should", "[planner]") {
    const auto nodesWith = [](const std::string& yaml, Question::Policy policy) {
        const Answer answer = answerTo(yaml);
        const std::optional<Design>& better = answer.policies.at(static_cast<std::size_t>(policy)).better;
        return std::pair(answer.best.sizes[0], better ? better->sizes[0] : -1);
    };
    const std::string noWait = "targets: {waits: [{p95: 0s}]}";
    SECTION("packing keeps a server empty, where spreading puts a small job on each") {
        std::string yaml = jobsAtOnce(1, "1m") + planOf(kH100, noWait);
        for (int i = 0; i < 3; ++i) yaml += timedJob(fmt::format("small-{}", i), 1, "0s", "2h");
        CHECK(nodesWith(yaml, Question::Policy::Packing) == std::pair(4, 2));
    }
    SECTION("seven partitions fit on a GPU") {
        const std::string demand =
            ownObject("Demand", "period: 1h, services: [{name: s, peakReplicas: 50, fitsPartition: 1g.10gb}]");
        for (const std::string quotas : {"None", "Fixed"})
            CHECK(nodesWith(demand + planOf(kH100, "targets: {inferenceShort: 0s}, quotas: " + quotas),
                            Question::Policy::Mig) == std::pair(7, 1));
    }
    SECTION("an A100 in MIG mode cannot be had whole, so the partitions get a pool of their own") {
        const Answer answer = answerTo(
            ownObject("Demand", "period: 1h, services: [{name: s, peakReplicas: 50, fitsPartition: 1g.10gb}, "
                                "{name: whole, peakReplicas: 6}]") +
            planOf("name: a100, machine: hgx-a100-80, pricePerHour: 10, maxNodes: 8", "targets: {inferenceShort: 0s}"));
        CHECK(describe(answer.policies.at(1), answer.best) ==
              "Saves 5 nodes and 50.00 an hour (71%), with 1 a100 + 1 a100-mig.");
    }
    SECTION("tenants that take turns can share") {
        std::string first = jobsAtOnce(2), second = jobsAtOnce(2, "2h");
        for (std::size_t at = 0; (at = second.find("metadata: {", at)) != std::string::npos;)
            second.insert(at += 11, "namespace: other, ");
        CHECK(nodesWith(first + second + planOf(kH100, noWait + ", quotas: Fixed"), Question::Policy::Borrowing) ==
              std::pair(4, 2));
    }
}

TEST_CASE("The exported design, read after the input, is the one that was judged", "[planner]") {
    const std::string input = jobsAtOnce(6) + planOf(kH100, "targets: {waits: [{p95: 1h}]}, quotas: Fixed");
    const ProblemPtr problem = test::problemOf(input);
    const std::string exported = exportDesign(problem->document, *problem, solve(problem)->best.sizes);
    CHECK_THAT(exported, test::mentions("nominalQuota: 24"));
    const simulation::Simulation run = test::runTo(test::documentOf(input + "---\n" + exported), 2h);
    CHECK(run.meter().figures(run.world()).p95Wait == 1h);
    CHECK(run.meter().summary(run.world()).cost == 60);
    CHECK(std::ranges::count(run.notices(), Severity::Error, &Notice::severity) == 0);
}

TEST_CASE("A search says what its effort left untried, and stops when it is cancelled", "[planner]") {
    std::string yaml = planOf(kH100, "targets: {waits: [{p95: 0s}]}, effort: 1, policies: []");
    for (int i = 0; i < 8; ++i) yaml += timedJob(fmt::format("job-{}", i), 5, "0s", "1h");
    const Answer answer = answerTo(yaml);
    CHECK(answer.tally.untried > 0);
    CHECK_THAT(headlineOf(answer), test::mentions("found"));

    std::atomic<bool> isCancelled = false;
    int runs = 0;
    const auto cancelAfterOneRun = [&](const Progress& progress) { isCancelled = (runs = progress.runs) > 0; };
    CHECK_FALSE(
        solve(test::problemOf(yaml), {.threads = 1, .cancelled = &isCancelled, .onProgress = cancelAfterOneRun}));
    CHECK(runs == 1);
}

TEST_CASE("A Plan that cannot be answered is refused, with the cause", "[planner]") {
    const std::string job = jobsAtOnce(1), targets = "targets: {waits: [{p95: 1h}]}";
    const std::pair<std::string, const char*> cases[] = {
        {job, "the input has no Plan"},
        {planOf(kH100, targets), "no work falls under them"},
        {job + planOf(kH100, ""), "must have waits or inferenceShort"},
        {job + planOf("machine: hgx-h10, pricePerHour: 1, maxNodes: 1", targets), "did you mean hgx-h100?"},
        {job + planOf("machine: hgx-h100, maxNodes: 1", targets), "pricePerHour: is required"},
        {job + planOf(kH100 + ", minNodes: 9", targets), "must not be below minNodes"},
        {job + planOf(kH100 + ", minNodes: 2", targets + ", limits: {costPerHour: 5}"), "even the smallest design"},
        {job + planOf(kH100, targets + ", limits: {kilowatts: 5}"), "is required under a power limit"},
        {job + planOf(kH100 + ", pool: {replicas: 2}", targets), "is set by the candidate"},
        {job + planOf(kH100 + "}, {machine: l4-server, pricePerHour: 1, maxNodes: 99999", targets),
         "the most is 200000"},
    };
    for (const auto& [yaml, fault] : cases) CHECK_THROWS_WITH(test::problemOf(yaml), test::mentions(fault));
}

} // namespace
} // namespace stowage::analysis::planner
