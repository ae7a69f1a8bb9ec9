#include "engine/analysis/reports/report.hpp"
#include "engine/core/random.hpp"
#include "tests/engine/properties/checkers.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

namespace stowage::test {
namespace {

using namespace std::chrono_literals;

constexpr Time kScalingEnd = 4h;

struct PoolTerms {
    std::string name;
    int least, most, stock;
    int price, reserved, reservedPrice;
    std::optional<int> spotPrice;
};

/// A few pools that scale, and Jobs that come and go, under either autoscaler.
struct ScalingScenario {
    std::vector<PoolTerms> pools;
    std::string yaml;

    explicit ScalingScenario(std::uint64_t seed) {
        Random random(seed);
        yaml = fmt::format(
            "{{apiVersion: stowage/v1, kind: Scenario, spec: {{autoscaler: {{model: {}, draAware: {}}}}}}}\n",
            random.chance(50) ? "Karpenter" : "ClusterAutoscaler", random.chance(80));
        if (yaml.find("Karpenter") != std::string::npos && random.chance(50)) addKarpenterPool(random);
        for (int i = random.between(1, 3); i > 0; --i) addPool(random);
        for (int i = random.between(2, 8); i > 0; --i) addJob(random, i);
    }

    void addKarpenterPool(Random& random) {
        yaml += fmt::format(
            "---\n{{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {{name: all}}, spec: {{template: {{spec: "
            "{{requirements: [{{key: karpenter.sh/capacity-type, operator: NotIn, values: [{}]}}]}}}}, "
            "disruption: {{consolidateAfter: {}m, budgets: [{{nodes: \"{}\"}}]}}}}}}\n",
            random.chance(50) ? "spot" : "reserved", random.between(0, 5), random.between(1, 5));
    }

    void addPool(Random& random) {
        const int least = random.between(0, 2), most = least + random.between(0, 6);
        const PoolTerms& pool =
            pools.emplace_back(PoolTerms{fmt::format("pool{}", pools.size()), least, most, least + random.between(0, 6),
                                         random.between(5, 60), random.between(0, 2), random.between(1, 30),
                                         random.chance(40) ? std::optional(random.between(1, 20)) : std::nullopt});
        const std::string spot =
            pool.spotPrice ? fmt::format(", spot: {{pricePerHour: {}, meanLifetime: 2h}}", *pool.spotPrice) : "";
        yaml += fmt::format(
            "---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: {}}}, spec: {{machine: {}, deviceMode: "
            "{}, "
            "replicas: {}, minReplicas: {}, maxReplicas: {}, providerStock: {}, provisionDelay: {}m, zones: [{}], "
            "pricePerHour: {}, reservation: {{nodes: {}, pricePerHour: {}}}{}}}}}\n",
            pool.name, random.chance(60) ? "hgx-h100" : "l4-server", random.chance(50) ? "DRA" : "DevicePlugin",
            random.between(least, std::min(most, pool.stock)), least, most, pool.stock, random.between(0, 17),
            random.chance(50) ? "a" : "a, b", pool.price, pool.reserved, pool.reservedPrice, spot);
    }

    void addJob(Random& random, int number) {
        yaml += fmt::format(
            "---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: job{0}, annotations: {{stowage/submit-at: {1}m, "
            "stowage/duration: {2}m}}}}, spec: {{parallelism: {3}, completions: {3}, scheduling: {{schedulingPolicy: "
            "{{{4}: {{}}}}}}, "
            "template: {{spec: {{restartPolicy: Never, containers: [{{name: main, resources: {{limits: "
            "{{cpu: {5}, nvidia.com/gpu: {6}}}}}}}]}}}}}}}}\n",
            number, random.between(0, 120), random.between(5, 60), random.between(1, 6),
            random.chance(30) ? "gang" : "basic", random.between(1, 12), 1 << random.between(0, 3));
    }
};

/// From the nodes' own lifetimes, and nothing that the provider or the meter keeps.
int sizeAt(const cluster::Cluster& cluster, const PoolTerms& pool, Time time, bool onlySpot = false) {
    return static_cast<int>(std::ranges::count_if(cluster.nodes(), [&](const cluster::Node& node) {
        return node.name.view().starts_with(pool.name + "-") && node.addedAt <= time &&
               node.removedAt.value_or(kNever) > time &&
               (!onlySpot || node.labels().valueOf(Name("karpenter.sh/capacity-type")) == "spot");
    }));
}

} // namespace

TEST_CASE("Pools stay within their bounds and stock, and the bill is the sum over their nodes' lifetimes",
          "[properties]") {
    int added = 0, removed = 0, reclaimed = 0;
    for (std::uint64_t seed = 0; seed < seeds(60); ++seed) {
        const ScalingScenario scenario(seed);
        CAPTURE(seed, scenario.yaml);
        const simulation::Simulation run = runTo(documentOf(scenario.yaml), kScalingEnd);
        std::set<Time> moments{0s, kScalingEnd};
        for (const cluster::Node& node : run.cluster().nodes()) {
            moments.insert({node.addedAt, node.removedAt.value_or(kScalingEnd)});
            added += node.addedAt > 0s ? 1 : 0;
            removed += node.removedAt ? 1 : 0;
        }

        for (const cluster::Event& event : run.world().history.events)
            reclaimed += event.type == cluster::EventType::SpotReclaimed ? 1 : 0;

        double bill = 0;
        for (auto from = moments.begin(); *from < kScalingEnd; ++from) {
            for (const PoolTerms& pool : scenario.pools) {
                const int size = sizeAt(run.cluster(), pool, *from);
                const int spot = sizeAt(run.cluster(), pool, *from, true);
                // A spot node is taken back whatever the pool's minimum.
                if (!pool.spotPrice) REQUIRE(size >= pool.least);
                REQUIRE(size <= std::min(pool.most, pool.stock));
                bill += (pool.reserved * pool.reservedPrice + spot * pool.spotPrice.value_or(0) +
                         std::max(0, size - spot - pool.reserved) * pool.price) *
                        toSeconds(*std::next(from) - *from) / 3600;
            }
        }
        REQUIRE_THAT(run.meter().summary(run.world()).cost, Catch::Matchers::WithinAbs(bill, 1e-6));
        REQUIRE(overAllocations(run.cluster()).empty());
        for (const Notice& notice : run.notices()) REQUIRE_THAT(notice.message, !mentions("was stopped"));
        REQUIRE(analysis::jsonReport(run) ==
                analysis::jsonReport(runTo(documentOf(scenario.yaml), kScalingEnd, {.plain = true})));
    }
    // Or the checks above would have had nothing to check.
    CHECK(added > enough(30));
    CHECK(removed > enough(30));
    CHECK(reclaimed > enough(10));
}

} // namespace stowage::test
