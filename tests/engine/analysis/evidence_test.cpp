#include "engine/analysis/reports/evidence.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>
#include <filesystem>

namespace stowage::analysis {
namespace {

std::vector<Evidence> evidenceAt(int minor, std::string_view settings, std::string_view objects = "") {
    const std::string yaml = fmt::format("{{apiVersion: stowage/v1, kind: Scenario, metadata: {{name: case}}, spec: "
                                         "{{kubernetesVersion: '1.{}', {}}}}}\n---\n{}",
                                         minor, settings, objects);
    return evidenceFor(test::runTo(test::documentOf(yaml), Time(0)));
}

TEST_CASE("A component is called measured at just the versions that have recordings", "[evidence]") {
    const std::filesystem::path corpus = STOWAGE_SOURCE_DIR "/tests/conformance/recordings";
    std::set<std::filesystem::path> claimed, recorded;
    for (int minor = api::kOldestMinor; minor <= api::kNewestMinor; ++minor)
        for (const Evidence& each : evidenceAt(minor, "featureGates: {GenericWorkload: true}"))
            if (!each.version.empty()) claimed.insert(corpus / each.recordings / each.version);
    constexpr std::string_view kUsingAll = R"(
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: any}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: any}}
---
{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: any}}
---
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: any}, spec: {machine: cpu-server, maxReplicas: 1}})";
    for (const char* settings : {"", "autoscaler: {model: Karpenter}"})
        for (const Evidence& each : evidenceAt(api::kNewestMinor, settings, kUsingAll))
            if (!each.version.empty()) claimed.insert(corpus / each.recordings / each.version);
    for (const auto& component : std::filesystem::directory_iterator(corpus))
        for (const auto& version : std::filesystem::directory_iterator(component)) recorded.insert(version);
    CHECK(claimed == recorded);
}

TEST_CASE("The evidence is about the components in use", "[evidence]") {
    const auto has = [](const std::vector<Evidence>& all, std::string_view component) {
        return std::ranges::count(all, component, &Evidence::component) > 0;
    };
    const std::vector<Evidence> plain = evidenceAt(37, "");
    CHECK(has(plain, "kube-scheduler"));
    for (const char* other : {"Gangs", "Kueue", "Volcano", "Cluster Autoscaler", "Operators"})
        CHECK(!has(plain, other));
    CHECK(has(evidenceAt(37, "", "{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}"),
              "Kueue"));
    CHECK(has(evidenceAt(37, "",
                         "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {schedulerName: volcano, containers: "
                         "[{name: main}]}}"),
              "Volcano"));
}

} // namespace
} // namespace stowage::analysis
