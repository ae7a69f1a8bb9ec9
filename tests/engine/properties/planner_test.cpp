#include "engine/analysis/planner/answer_report.hpp"
#include "engine/analysis/planner/design_document.hpp"
#include "engine/core/random.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plans.hpp"

#include <algorithm>

namespace stowage::analysis::planner {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kCandidates = R"(
    {{name: big, machine: hgx-h100, deviceMode: DevicePlugin, pricePerHour: {}, kilowatts: 10, maxNodes: 5, nodesPerRack: 1}},
    {{name: small, machine: l4-server, deviceMode: DevicePlugin, pricePerHour: {}, kilowatts: 2, maxNodes: 4, nodesPerRack: 2}})";

/// With `isPlain`, nothing disturbs a job once it has started, and the goal is the cheapest design.
std::string randomProblem(std::uint64_t seed, bool isPlain) {
    Random random(seed);
    const auto sometimes = [&](int percent, const std::string& text) {
        return random.chance(percent) && !isPlain ? text : "";
    };
    const auto number = [&](int low, int high) { return std::to_string(random.between(low, high)); };
    std::string demand = "period: 12h, tenants: [a, b], jobs: [";
    for (const int gpus : {1, random.between(2, 4), random.between(5, 8)}) {
        demand += fmt::format("{{name: g{0}, gpus: {0}, medianDuration: 1h, p95Duration: 3h, perDay: ", gpus);
        demand += gpus == 1 ? number(30, 90) : number(6, 24);
        demand += random.chance(25) ? ", machines: [hgx-h100]" : "";
        demand += sometimes(gpus > 4 ? 30 : 0, ", pods: 2") + "}, ";
    }
    const std::string service =
        sometimes(50, "{name: s, lowReplicas: 1, peakReplicas: 6, peakHour: 6, podSpec: {priorityClassName: high}}");
    demand += "], services: [" + service + "]";

    const int bigPrice = random.between(8, 20), smallPrice = random.between(3, 9);
    std::string plan = "seeds: 2, candidates: [" + fmt::format(kCandidates, bigPrice, smallPrice);
    plan +=
        sometimes(20, ", {name: rent, machine: hgx-h100, deviceMode: DevicePlugin, terms: OnDemand, pricePerHour: 25, "
                      "kilowatts: 0, maxNodes: 2}");
    plan += "], targets: {waits: [{upToGpus: 1, p95: " + number(0, 20);
    plan += "m}, {p95: " + number(0, 120) + "m}]";
    plan += service.empty() ? "" : random.chance(50) ? ", inferenceShort: 0s" : ", inferenceShort: 1m";
    plan += sometimes(35, ", rackLost: true") + "}";
    plan += sometimes(30, ", goal: BestService");
    plan += sometimes(40, random.chance(50) ? ", limits: {costPerHour: 50}" : ", limits: {kilowatts: 34}");
    plan += sometimes(20, ", quotas: Fixed");
    plan += isPlain ? ", policies: []" : "";
    const std::string failures =
        sometimes(50, "failures: {rates: [{part: GPU, meanTimeBetween: 10d, repairTime: 1h}]}");
    return "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9}\n" +
           test::ownObject("Scenario", failures) + test::ownObject("Demand", demand) + test::ownObject("Plan", plan);
}

/// By an ordinary run and the times in its report, with none of the planner's own measuring.
bool meetsTargets(const Problem& problem, const Sizes& sizes, int seed) {
    const simulation::Simulation run = test::runTo(documentOf(problem, sizes), 24h, problem.optionsFor(seed));
    std::array<std::vector<Duration>, 2> waits;
    for (const cluster::Workload& job : run.cluster().workloads())
        waits[job.object->key.name.view().starts_with("it-g1-") ? 0 : 1].push_back(job.admittedAt.value_or(kNever) -
                                                                                   job.submittedAt);
    for (std::size_t size = 0; size < waits.size(); ++size) {
        const auto onTime =
            std::ranges::count_if(waits[size], [&](Duration wait) { return wait <= problem.targets[size]; });
        if (100 * onTime < 95 * std::ssize(waits[size])) return false;
    }
    return true;
}

TEST_CASE("The cheapest design is the one that simulating every design finds", "[planner][properties]") {
    int feasible = 0, bounded = 0;
    for (std::uint64_t seed = 1; seed <= test::seeds(12); ++seed) {
        INFO("seed " << seed);
        const ProblemPtr problem = test::problemOf(randomProblem(seed, true));
        std::optional<Sizes> cheapest;
        for (std::size_t design = 0; design < problem->designCount(); ++design) {
            const Sizes sizes = problem->sizesOf(design);
            if (meetsTargets(*problem, sizes, 0) && meetsTargets(*problem, sizes, 1) &&
                (!cheapest || problem->fixedCostOf(sizes) < problem->fixedCostOf(*cheapest)))
                cheapest = sizes;
        }
        const Answer answer = *solve(problem);
        REQUIRE(answer.best.meetsTargets == cheapest.has_value());
        if (cheapest) CHECK(answer.best.sizes == *cheapest);
        feasible += cheapest ? 1 : 0;
        bounded += answer.tally.bounded;
    }
    CHECK(feasible > test::enough(5));
    CHECK(bounded > test::enough(20));
}

TEST_CASE("Bounds and early stops change no answer, for any goal, limit or policy", "[planner][properties]") {
    for (std::uint64_t seed = 1; seed <= test::seeds(12); ++seed) {
        INFO("seed " << seed);
        const ProblemPtr problem = test::problemOf(randomProblem(seed, false));
        const Answer pruned = *solve(problem), whole = *solve(problem, {.exhaustive = true});
        CHECK(pruned.best.sizes == whole.best.sizes);
        for (std::size_t i = 0; i < whole.policies.size(); ++i)
            CHECK(pruned.policies[i].better.value_or(Design()).sizes ==
                  whole.policies[i].better.value_or(Design()).sizes);
    }
}

TEST_CASE("Shards and threads change no byte of the report", "[planner][properties]") {
    for (std::uint64_t seed = 101; seed <= 100 + test::seeds(8); ++seed) {
        INFO("seed " << seed);
        const ProblemPtr problem = test::problemOf(randomProblem(seed, false));
        int aloneRuns = 0, mergeRuns = 0;
        const std::string alone = jsonReport(
            *solve(problem, {.threads = 1, .onProgress = [&](const Progress& now) { aloneRuns = now.runs; }}));
        CHECK(jsonReport(*solve(problem, {.threads = 5})) == alone);

        const int count = 2 + static_cast<int>(seed % 3);
        std::vector<ShardFile> shards;
        for (int index = count; index-- > 0;) shards.push_back({"shard", *solveShard(problem, {index, count})});
        ShardResults shardResults;
        REQUIRE(readShards(*problem, shards, shardResults));
        const Supervision counting{.threads = 1, .onProgress = [&](const Progress& now) { mergeRuns = now.runs; }};
        CHECK(jsonReport(*solve(problem, counting, shardResults)) == alone);
        CHECK(mergeRuns < aloneRuns);
    }
}

} // namespace
} // namespace stowage::analysis::planner
