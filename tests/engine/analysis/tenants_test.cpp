#include "engine/analysis/figures/tenants.hpp"
#include "engine/analysis/questions/waiting.hpp"
#include "engine/manifest/edits/volcano_edits.hpp"
#include "engine/simulation/frame_builder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <cmath>
#include <numbers>

namespace stowage::test {
namespace {

using namespace std::chrono_literals;
using Catch::Matchers::WithinAbs;

constexpr std::string_view kPool = R"(
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: pool},
  spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 1, pricePerHour: 40}}
)";

std::string job(std::string_view name, std::string_view ns, int gpus, Time submitAt, Duration duration) {
    return fmt::format(R"(---
{{apiVersion: batch.volcano.sh/v1alpha1, kind: Job,
  metadata: {{name: {0}, namespace: {1}, annotations: {{stowage/submit-at: {2}, stowage/duration: {3}}}}},
  spec: {{tasks: [{{name: worker, replicas: 1, template: {{spec: {{containers: [{{name: main,
    resources: {{requests: {{nvidia.com/gpu: {4}}}, limits: {{nvidia.com/gpu: {4}}}}}}}]}}}}}}]}}}}
)",
                       name, ns, formatDuration(submitAt), formatDuration(duration), gpus);
}

manifest::Document withHalfLife(const std::string& jobs, std::optional<Duration> halfLife) {
    return orThrow(manifest::withFairShare(documentOf(std::string(kPool) + jobs), halfLife));
}

/// What `gpus` held from `from` to `to` leave at `now`.
double closedForm(int gpus, Time from, Time to, Duration halfLife, Time now) {
    const auto left = [&](Time since) {
        return std::exp2(-toSeconds(now - std::min(since, now)) / toSeconds(halfLife));
    };
    return gpus * toSeconds(halfLife) / std::numbers::ln2 * (left(to) - left(from));
}

TEST_CASE("Decayed usage follows its closed form, at each moment and along the chart", "[tenants][volcano]") {
    for (const Duration halfLife : {Duration(10min), Duration(4h), Duration(48h)}) {
        const manifest::Document document =
            withHalfLife(job("first", "ml", 4, 0s, 1h) + job("second", "ml", 3, 30min, 5h), halfLife);
        // Each starts in the session after the one that admits it.
        const auto expected = [&](Time now) {
            return closedForm(4, 1s, 1h + 1s, halfLife, now) + closedForm(3, 30min + 1s, 330min + 1s, halfLife, now);
        };
        // A session counts whole seconds, so each of the 7 GPUs may be out by one and a half.
        constexpr double kTolerance = 7 * 1.5;
        for (const Time now : {Time(20min), Time(1h), Time(3h), Time(9h), Time(100h)}) {
            CAPTURE(halfLife.count(), now.count());
            const analysis::Tenant tenant = analysis::describeTenants(runTo(document, now)).tenants.at(0);
            CHECK_THAT(tenant.decayedUsage, WithinAbs(expected(now), kTolerance));
            CHECK(std::ssize(tenant.decayedUsageOverTime) > std::min<std::int64_t>(now / halfLife, 12));
            for (const analysis::Tenant::Point& point : tenant.decayedUsageOverTime)
                CHECK_THAT(point.value, WithinAbs(expected(point.time), kTolerance));
        }
    }
}

TEST_CASE("Switching fairshare on takes the noisy neighbour's lead, and says so", "[tenants][volcano]") {
    const std::string jobs =
        job("flood-1", "noisy", 8, 0s, 1h) + job("flood-2", "noisy", 8, 1min, 1h) + job("modest", "quiet", 8, 2min, 1h);
    const auto nextOf = [](const manifest::Document& document) { return runTo(document, 30min).tenancy().turns.at(0); };

    const manifest::Document on = withHalfLife(jobs, 90min);
    CHECK(runTo(on, 0s).tenancy().fairShare.value().halfLife == 90min);
    CHECK(nextOf(on).workload.name == "modest");
    CHECK(nextOf(on).rule == "fairshare");

    const manifest::Document shorter = orThrow(manifest::withFairShare(on, 5min));
    CHECK(runTo(shorter, 0s).tenancy().fairShare.value().halfLife == 5min);
    CHECK(shorter.manifests().size() == on.manifests().size());

    const manifest::Document off = orThrow(manifest::withFairShare(on, std::nullopt));
    CHECK_FALSE(runTo(off, 0s).tenancy().fairShare);
    CHECK(nextOf(off).workload.name == "flood-2");
    CHECK(nextOf(off).rule == "age");
}

TEST_CASE("The story of a cached job says what would wake it", "[volcano]") {
    const manifest::Document document =
        withHalfLife(job("first", "ml", 8, 0s, 1h) + job("second", "ml", 1, 1min, 1h), {});
    const auto storyWith = [&](bool cache) {
        const simulation::Simulation run = runTo(document, 2min, {.featureGates = {{"UnschedulableJobCache", cache}}});
        return analysis::explainWaiting(run, {Name("batch.volcano.sh"), Name("Job"), Name("ml"), Name("second")})
            .value()
            .summary;
    };
    CHECK(storyWith(true).find("waits for a pod to end, a queue to be edited") != std::string::npos);
    CHECK(storyWith(true).find("tried again at 7m") != std::string::npos);
    CHECK(storyWith(false).find("cache") == std::string::npos);
}

TEST_CASE("A tenant pays for its GPUs at the price of the pool that they are in", "[tenants]") {
    const std::string cheap = R"(---
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: cheap},
  spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 1, pricePerHour: 8}}
---
{apiVersion: v1, kind: Pod, metadata: {name: thrift, namespace: small, annotations: {stowage/duration: 2h}},
  spec: {nodeName: cheap-0, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 6}}}]}}
)";
    const analysis::Tenants all =
        analysis::describeTenants(runTo(withHalfLife(cheap + job("train", "big", 8, 0s, 3h), {}), 4h));
    REQUIRE(all.tenants.size() == 2);
    CHECK(all.tenants[0].name == "big");
    CHECK_THAT(all.tenants[0].cost, WithinAbs(3 * 40, 0.01));
    CHECK(all.tenants[0].worstWait == 1s);
    CHECK_THAT(all.tenants[1].cost, WithinAbs(2 * 8 * 6 / 8.0, 0.01));
}

TEST_CASE("No name becomes a formula in the CSV", "[tenants]") {
    const std::pair<std::string, std::string> cases[] = {
        {"vision", R"("vision")"}, {"=1+1", R"("'=1+1")"},           {"+cmd", R"("'+cmd")"},
        {"-2", R"("'-2")"},        {"@SUM(A1)", R"x("'@SUM(A1)")x"}, {"  =1", R"("'  =1")"},
        {R"(a"=1)", R"("a""=1")"}, {"a;=1", R"("a;'=1")"},           {R"(a",=1)", R"("a"",'=1")"},
    };
    const auto rowOf = [](const std::string& name) {
        const std::string csv = analysis::tenantsCsv({.tenants = {{Name(name)}}});
        return csv.substr(csv.find('\n') + 1);
    };
    for (const auto& [name, cell] : cases) CHECK(rowOf(name).substr(0, cell.size() + 1) == cell + ",");
    for (const char* name : {"a\n=1", "a\r=1", "\t=1"})
        CHECK(rowOf(name).find_first_of("\t\r\n") == rowOf(name).size() - 2);
}

TEST_CASE("HyperNodes give the canvas its tiers with no Volcano pod in sight", "[volcano]") {
    const manifest::Document document = documentOf(R"(
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: n}, spec: {machine: hgx-h100, replicas: 3, nodesPerRack: 1}}
---
{apiVersion: topology.volcano.sh/v1alpha1, kind: HyperNode, metadata: {name: leaf, annotations: {stowage/submit-at: 1h}},
  spec: {tier: 1, members: [{type: Node, selector: {regexMatch: {pattern: "n-[02]"}}}]}}
---
{apiVersion: topology.volcano.sh/v1alpha1, kind: HyperNode, metadata: {name: spine},
  spec: {tier: 2, members: [{type: HyperNode, selector: {exactMatch: {name: leaf}}}]}}
)");
    simulation::Simulation run = runTo(document, 0s);
    const auto before = buildFrame(run, nullptr);
    CHECK(before->site->domainOfServer[0] != before->site->domainOfServer[2]);

    run.runTo(1h);
    const topology::Site site = *buildFrame(run, before.get())->site;
    const topology::Domain& rack = site.domains[site.domainOfServer[0]];
    CHECK(rack.name == "leaf");
    CHECK(rack.tier == topology::Tier::Rack);
    CHECK(rack.servers == std::vector{0, 2});
    CHECK(site.domains[rack.parent].name == "spine");
    CHECK(site.domains[site.domainOfServer[1]].labelKey == "stowage/rack");
}

} // namespace
} // namespace stowage::test
