#include "engine/analysis/questions/placed.hpp"
#include "engine/analysis/reports/report.hpp"
#include "engine/manifest/edits/packing_edits.hpp"
#include "engine/placement/scores/size_mix.hpp"
#include "tests/engine/properties/seeds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>

namespace stowage::test {
namespace {

using Strategy = api::PackingArguments::Strategy;
using Catch::Matchers::WithinAbs;

constexpr Time kEnd = std::chrono::minutes(kScenarioMinutes);

std::string podOf(const std::string& name, int gpus, int minute) {
    return fmt::format(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}, annotations: {{stowage/submit-at: {}m}}}}, "
        "spec: {{containers: [{{name: main, resources: {{limits: {{cpu: {}, nvidia.com/gpu: {}}}}}}}]}}}}\n",
        name, minute, 4 * gpus, gpus);
}

/// Four servers of 8 GPUs, 8 pods of one, then 3 pods of eight.
manifest::Document smallThenLarge(std::string_view deviceMode) {
    std::string yaml = fmt::format("{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: gpu}}, "
                                   "spec: {{machine: hgx-h100, replicas: 4, deviceMode: {}}}}}\n",
                                   deviceMode);
    for (int i = 0; i < 11; ++i) yaml += podOf(fmt::format("p{}", i), i < 8 ? 1 : 8, i);
    return documentOf(yaml);
}

auto runningIn(const manifest::Document& document) {
    return std::ranges::count(runTo(document, kEnd).cluster().pods(), api::Phase::Running, &cluster::Pod::phase);
}

} // namespace

TEST_CASE("Packing keeps whole servers free, where kube-scheduler spreads", "[packing]") {
    const manifest::Document document = smallThenLarge(GENERATE("DRA", "DevicePlugin"));
    CHECK(runningIn(document) == 8);
    CHECK(runningIn(orThrow(withPacking(document, Strategy::LeastFragmentation))) == 11);
    CHECK(runningIn(orThrow(withPacking(document, Strategy::BestFit))) == 11);
}

TEST_CASE("Packing is marked as a what-if, and shows among a pod's scores", "[packing]") {
    const auto run =
        runTo(orThrow(withPacking(smallThenLarge("DRA"), Strategy::LeastFragmentation)), kEnd, {.keepScores = true});
    REQUIRE(run.notices().size() == 1);
    CHECK_THAT(run.notices()[0].message, mentions("not a plugin of kube-scheduler"));
    const auto plugins = analysis::explainPlacement(run, {Name("default"), Name("p1")}).value().plugins;
    CHECK(std::ranges::count(plugins, "WhatIfGpuPacking") == 1);
    CHECK(std::ranges::count(plugins, "NodeResourcesFit") == 0);
}

TEST_CASE("Waste is slivers, starved GPUs, and GPUs too few for a large pod", "[packing]") {
    const auto wasteOf = [](placement::PodSize size, const placement::GpuRoom& room) {
        return placement::SizeMix(std::vector{size}).waste(room);
    };
    // The odds that nothing more comes are 0.02, so a gap is left as it is once in 51 times.
    CHECK_THAT(wasteOf({1, 1, 600}, {100, 100, {500}}), WithinAbs(500, 1e-6));
    CHECK_THAT(wasteOf({1, 1, 600}, {100, 100, {600}}), WithinAbs(600.0 / 51, 1e-6));
    CHECK_THAT(wasteOf({10, 1, 1000}, {10, 100, {1000, 1000, 1000}}), WithinAbs(2000 + 3000.0 / 51, 1e-6));
    CHECK_THAT(wasteOf({1, 1, 2000}, {100, 100, {1000, 1000, 1000}}), WithinAbs(1000 + 3000.0 / 51, 1e-6));
}

TEST_CASE("Switching packing off gives the configuration back", "[packing]") {
    const std::string own =
        "{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, profiles: "
        "[{schedulerName: default-scheduler, plugins: {score: {enabled: [{name: ImageLocality}]}}}]}";
    const manifest::Document document = documentOf(GENERATE(true, false) ? own : podOf("p", 1, 0));
    const manifest::Document packed = orThrow(withPacking(document, Strategy::BestFit));
    CHECK(packingOf(documentOf(packed.toYaml())) == Strategy::BestFit);
    CHECK(packingOf(orThrow(withPacking(packed, Strategy::LeastFragmentation))) == Strategy::LeastFragmentation);
    const manifest::Document restored = orThrow(withPacking(packed, std::nullopt));
    REQUIRE(restored.manifests().size() == 1);
    CHECK(restored.manifests()[0]->tree() == document.manifests()[0]->tree());
}

TEST_CASE("Packing places the same with no caches, and from a copy of the run", "[packing][property]") {
    for (std::uint64_t seed = 1; seed <= seeds(30); ++seed) {
        INFO("seed " << seed);
        const auto document = orThrow(withPacking(documentOf(randomScenario(seed)),
                                                  seed % 3 == 0 ? Strategy::BestFit : Strategy::LeastFragmentation));
        const simulation::Simulation halfway = runTo(document, kEnd / 4);
        simulation::Simulation copy = halfway;
        copy.runTo(kEnd);
        const std::string plain = analysis::jsonReport(runTo(document, kEnd, {.plain = true}));
        CHECK((analysis::jsonReport(runTo(document, kEnd)) == plain));
        CHECK((analysis::jsonReport(copy) == plain));
    }
}

} // namespace stowage::test
