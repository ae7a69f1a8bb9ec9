#include "engine/analysis/questions/devices.hpp"
#include "engine/analysis/questions/placed.hpp"
#include "engine/analysis/questions/waiting.hpp"
#include "engine/analysis/reports/report.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <numeric>

namespace stowage::analysis {
namespace {

using namespace std::chrono_literals;
using simulation::Simulation;
using test::mentions;

std::string pod(std::string_view name, std::string_view requests, std::string_view more = "") {
    return fmt::format("---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}}}, spec: {{containers: [{{name: main, "
                       "resources: {{limits: {{{}}}}}}}], {}}}}}\n",
                       name, requests, more);
}

std::string node(std::string_view name, int cpus, int gpus, std::string_view spec = "") {
    return fmt::format(
        "---\n{{apiVersion: v1, kind: Node, metadata: {{name: {}}}, spec: {{{}}}, status: {{allocatable: "
        "{{cpu: {}, memory: 100Gi, pods: 110, nvidia.com/gpu: {}}}}}}}\n",
        name, spec, cpus, gpus);
}

std::string pool(std::string_view machine) {
    return fmt::format("---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: h100}}, spec: {{machine: {}, "
                       "replicas: 1}}}}\n",
                       machine);
}

/// A pod with a claim of its own, from a template of the same name.
std::string claimingPod(std::string_view name, std::string_view exactly) {
    return fmt::format("---\n{{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {{name: {}}}, "
                       "spec: {{spec: {{devices: {{requests: [{{name: gpu, exactly: {{{}}}}}]}}}}}}}}\n",
                       name, exactly) +
           pod(name, "", fmt::format("resourceClaims: [{{name: own, resourceClaimTemplateName: {}}}]", name));
}

std::string partitions(std::string_view profile, int count) {
    return fmt::format("deviceClassName: mig.nvidia.com, count: {}, selectors: [{{cel: {{expression: "
                       "'device.attributes[\"gpu.nvidia.com\"].profile == \"{}\"'}}}}]",
                       count, profile);
}

Simulation run(const std::string& yaml) {
    return test::runTo(test::documentOf(yaml), 0s, {.keepScores = true});
}

api::NamespacedName named(std::string_view name) {
    return {Name("default"), Name(name)};
}

api::ObjectKey podKey(std::string_view name) {
    return {{}, Name("Pod"), Name("default"), Name(name)};
}

/// One server for each way to be turned away: a taint, too few CPUs, and too few GPUs left.
std::string crowdedCluster() {
    return node("busy", 16, 4) + node("small", 2, 4) +
           node("tainted", 16, 4, "taints: [{key: k, effect: NoSchedule}]") +
           pod("holder", "nvidia.com/gpu: 3", "nodeName: busy");
}

std::map<std::string, std::string> roomsOn(const Simulation& simulation, int part) {
    std::map<std::string, std::string> rooms;
    for (const Room& room : roomOn(simulation, Name("h100-0"), part)) {
        CHECK(room.fits == !room.answer.starts_with("none"));
        rooms[room.what] = room.answer;
    }
    return rooms;
}

const DeviceAnswer& answerFor(const ClaimTrace& trace, std::string_view device) {
    const auto found = std::ranges::find(trace.requests.at(0).devices, Name(device), &DeviceAnswer::device);
    REQUIRE(found != trace.requests.at(0).devices.end());
    return *found;
}

} // namespace

TEST_CASE("explainWaiting counts the servers that each check leaves", "[analysis]") {
    const Simulation simulation = run(crowdedCluster() + pod("waiter", "cpu: 4, nvidia.com/gpu: 2"));
    const std::optional<WaitingStory> story = explainWaiting(simulation, podKey("waiter"));
    REQUIRE(story);
    std::vector<int> left;
    for (const FunnelStep& step : story->funnel) left.push_back(step.servers);
    CHECK(left == std::vector{3, 2, 1, 0});
    CHECK(story->funnel.back().label == "2 nvidia.com/gpu");
    REQUIRE(story->servers.size() == 3);
    CHECK(story->servers[0].why == "busy has 1 nvidia.com/gpu free, and the pod needs 2");
    CHECK(story->servers[1].why == "small has 2 cpu free, and the pod needs 4");
    CHECK_THAT(story->servers[2].why, mentions("k:NoSchedule"));
    CHECK_THAT(story->message,
               mentions("1 Insufficient cpu, 1 Insufficient nvidia.com/gpu, 1 node(s) had untolerated"));
    CHECK_THAT(story->summary, mentions("9 GPUs are free"));
    CHECK(!explainWaiting(simulation, podKey("holder")));
    CHECK(!explainWaiting(simulation, podKey("nobody")));
}

TEST_CASE("previewDrop says where a pod would fit, and changes nothing", "[analysis]") {
    const Simulation simulation =
        run(crowdedCluster() + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: "
                               "{requests.nvidia.com/gpu: 10}}}\n");
    const std::string before = jsonReport(simulation);
    struct Case {
        std::string name, dropped, fitting, summary;
    };
    const Case cases[] = {
        {"one GPU", pod("new", "nvidia.com/gpu: 1"), "busy small ", "2 of 3 servers have room"},
        {"a toleration opens a server", pod("new", "nvidia.com/gpu: 4", "tolerations: [{operator: Exists}]"),
         "small tainted ", "2 of 3 servers have room"},
        {"too large for any", pod("new", "nvidia.com/gpu: 5"), "", "No server has room"},
        {"past the quota", pod("new", "nvidia.com/gpu: 8"), "", "the quota q has 7 left"},
        {"a class that is missing", claimingPod("new", "deviceClassName: absent"), "", "absent does not exist"},
        {"nothing that makes pods", node("extra", 1, 1), "", "It makes no pods"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const DropPreview preview = previewDrop(simulation, test::documentOf(c.dropped));
            std::string fitting;
            for (const ServerAnswer& answer : preview.servers) fitting += answer.fits ? answer.server.str() + " " : "";
            CHECK(fitting == c.fitting);
            CHECK_THAT(preview.summary, mentions(c.summary));
            CHECK(jsonReport(simulation) == before);
        }
}

TEST_CASE("traceClaims says what turned each device away", "[analysis]") {
    using Outcome = DeviceAnswer::Outcome;
    const Simulation simulation = run(pool("hgx-h100-mig") + claimingPod("small", partitions("1g.10gb", 1)) +
                                      claimingPod("large", partitions("4g.40gb", 8)));
    const std::vector<ClaimTrace> placed = traceClaims(simulation, named("small"));
    REQUIRE(placed.size() == 1);
    CHECK(placed[0].claimTemplate == "small");
    CHECK(answerFor(placed[0], "gpu-0-mig-1g10gb-19-0").outcome == Outcome::Chosen);
    CHECK(answerFor(placed[0], "gpu-0-mig-1g10gb-19-1").outcome == Outcome::Suitable);

    const std::vector<ClaimTrace> waiting = traceClaims(simulation, named("large"));
    REQUIRE(waiting.size() == 1);
    CHECK(waiting[0].server == "h100-0");
    CHECK(waiting[0].requests.at(0).wanted == "8 devices");
    CHECK(std::ranges::count(waiting[0].requests.at(0).devices, Outcome::Suitable, &DeviceAnswer::outcome) == 7);
    CHECK_THAT(answerFor(waiting[0], "gpu-0-mig-4g40gb-5-0").why, mentions("overlaps a held partition"));
    CHECK_THAT(answerFor(waiting[0], "gpu-1-mig-3g40gb-9-0").why, mentions("the request's selector is false"));
    CHECK_THAT(answerFor(waiting[0], "gpu-1").why, mentions("the class's selector is false"));
    CHECK(traceClaims(simulation, named("nobody")).empty());
}

TEST_CASE("roomOn lists the legal places that are left on a GPU", "[analysis]") {
    // Slices 0 and 1 are held. NVIDIA's table lets a 1g.10gb start at 0 to 6, a 2g at 0, 2 or 4, and a 3g at 0 or 4.
    const Simulation simulation = run(pool("hgx-h100-mig") + claimingPod("held", partitions("2g.20gb", 1)));
    auto rooms = roomsOn(simulation, 0);
    CHECK(rooms["1g.10gb"] == "5 places");
    CHECK(rooms["2g.20gb"] == "2 places");
    CHECK(rooms["3g.40gb"] == "1 place");
    CHECK(rooms["4g.40gb"] == "none: slices 0 and 1 are taken");
    CHECK(rooms["whole GPU"] == "none: slices 0 and 1 are taken");
    CHECK(roomsOn(simulation, 1)["whole GPU"] == "free");
    CHECK(roomOn(simulation, Name("nowhere"), 0).empty());
}

TEST_CASE("roomOn gives what is left of a shared GPU", "[analysis]") {
    const Simulation simulation =
        run(pool("hgx-h100-shared") + claimingPod("all", "deviceClassName: gpu.nvidia.com") +
            claimingPod("some", "deviceClassName: gpu.nvidia.com, capacity: {requests: {memory: 30Gi}}"));
    CHECK(roomsOn(simulation, 0)["memory"] == "none");
    CHECK_THAT(std::stod(roomsOn(simulation, 2)["memory"]) - std::stod(roomsOn(simulation, 1)["memory"]),
               Catch::Matchers::WithinAbs(30, 0.01));
}

TEST_CASE("findDevices tells matches from errors", "[analysis]") {
    const Simulation simulation = run(pool("hgx-h100"));
    const auto gpus = findDevices(simulation, "device.driver == 'gpu.nvidia.com'");
    REQUIRE(gpus.has_value());
    CHECK(gpus->matches.size() == 8);
    CHECK(gpus->errors == 0);
    // The eight NICs have no such attribute.
    const auto unguarded = findDevices(simulation, "device.attributes['gpu.nvidia.com'].type == 'gpu'");
    REQUIRE(unguarded.has_value());
    CHECK(unguarded->matches.size() == 8);
    CHECK(unguarded->errors == unguarded->devices - 8);
    CHECK_THAT(unguarded->firstError, mentions("no such key: type"));
    CHECK(!findDevices(simulation, "device.driver ==").has_value());
}

TEST_CASE("explainPlacement gives each plugin's score for the leading servers", "[analysis]") {
    const Simulation simulation = run(node("narrow", 4, 0) + node("wide", 8, 0) + pod("came", "", "nodeName: gone") +
                                      pod("scored", "cpu: 2, memory: 50Gi") + pod("forced", "cpu: 5"));
    const std::optional<Scoreboard> board = explainPlacement(simulation, named("scored"));
    REQUIRE(board);
    REQUIRE(board->leaders.size() == 2);
    CHECK(board->leaders[0].total >= board->leaders[1].total);
    CHECK(board->leaders[0].server == simulation.cluster()[simulation.cluster().findPod(named("scored"))].nodeName);
    // LeastAllocated is the mean of the free shares: (50 + 50) / 2 and (75 + 50) / 2.
    const auto fit =
        static_cast<std::size_t>(std::ranges::find(board->plugins, "NodeResourcesFit") - board->plugins.begin());
    for (const Scoreboard::Row& row : board->leaders) {
        CHECK(row.scores.at(fit) == (row.server == "narrow" ? 50 : 62));
        CHECK(row.total == std::accumulate(row.scores.begin(), row.scores.end(), 0));
    }
    const std::optional<Scoreboard> forced = explainPlacement(simulation, named("forced"));
    REQUIRE(forced);
    CHECK(forced->feasible == 1);
    CHECK(forced->plugins.empty());
    CHECK(!explainPlacement(simulation, named("came")));
}

} // namespace stowage::analysis
