#include "engine/analysis/explain/explanation.hpp"
#include "engine/analysis/explain/subject.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/runs.hpp"

#include <algorithm>

namespace stowage::analysis {
namespace {

using namespace std::chrono_literals;
using test::mentions;

std::string nodeYaml(const char* name, const char* labels = "", const char* spec = "") {
    return fmt::format(
        "---\n{{apiVersion: v1, kind: Node, metadata: {{name: {}, labels: {{{}}}}}, spec: {{{}}}, status: "
        "{{allocatable: {{cpu: 8, memory: 64Gi, pods: 110, nvidia.com/gpu: 4}}}}}}\n",
        name, labels, spec);
}

std::string specOf(const char* limits, const char* more) {
    return fmt::format("{{containers: [{{name: c, image: i, resources: {{limits: {{{}}}}}}}], {}}}", limits, more);
}

std::string podYaml(const char* name, const char* limits, const char* more = "", const char* metadata = "") {
    return fmt::format("---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}, {}}}, spec: {}}}\n", name, metadata,
                       specOf(limits, more));
}

std::string poolYaml(const char* name, int gpus, int price) {
    return fmt::format(
        "---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: {}}}, spec: {{pricePerHour: {}, "
        "template: {{node: {{status: {{allocatable: {{cpu: 8, pods: 110, nvidia.com/gpu: {}}}}}}}}}}}}}\n",
        name, price, gpus);
}

Explanation explained(const std::string& yaml, const char* subject = "pod/p", int mostReruns = 0) {
    const manifest::Document document = test::documentOf(yaml);
    simulation::Simulation run = test::runTo(document, 0s);
    run.runToEnd();
    return explain({document, {}, findSubject(run, document, subject, {}).value(), {}, mostReruns}, run);
}

std::vector<std::string> descriptionsOf(const Explanation& explanation) {
    std::vector<std::string> descriptions;
    for (const Fix& fix : explanation.search.fixes) descriptions.push_back(fix.description);
    return descriptions;
}

constexpr const char* kOneGpu = "nvidia.com/gpu: 1";
constexpr const char* kTaint = "taints: [{key: gpu, value: present, effect: NoSchedule}]";

/// Neither node has four GPUs free: `a` has two small pods, and `b` has one large one.
std::string fragmented() {
    return nodeYaml("a") + nodeYaml("b") + nodeYaml("c") + podYaml("s1", kOneGpu, "nodeName: a") +
           podYaml("s2", kOneGpu, "nodeName: a") +
           podYaml("big", "nvidia.com/gpu: 2", "nodeName: b", "labels: {app: big}") +
           podYaml("full", "nvidia.com/gpu: 3", "nodeName: c") + podYaml("p", "nvidia.com/gpu: 4");
}

} // namespace

TEST_CASE("The first fix is the least change that answers the blocker", "[explain]") {
    struct Case {
        const char* name;
        std::string yaml;
        const char* first;
    };
    const Case cases[] = {
        {"a toleration's value",
         nodeYaml("a", "", kTaint) + podYaml("p", kOneGpu, "tolerations: [{key: gpu, value: presnet}]"),
         "Correct the toleration of gpu to match the taint gpu=present:NoSchedule"},
        {"a selector's value", nodeYaml("a", "model: h100") + podYaml("p", kOneGpu, "nodeSelector: {model: H100}"),
         "Correct the selector model=H100 to model=h100"},
        {"a selector's key",
         nodeYaml("a", "example.com/model: h100") + podYaml("p", kOneGpu, "nodeSelector: {model: h100}"),
         "Correct the selector model=h100 to example.com/model=h100"},
        {"a resource's name", nodeYaml("a") + podYaml("p", "nvidia.com/gpus: 1"),
         "Ask for nvidia.com/gpu in place of nvidia.com/gpus, which no server offers"},
        {"a gate that hides a taint",
         nodeYaml("a", "", kTaint) + podYaml("p", kOneGpu, "schedulingGates: [{name: x.io/hold}]"),
         "Lift the scheduling gate x.io/hold; and tolerate the taint gpu=present:NoSchedule"},
        {"a quota, by no more than it must",
         nodeYaml("a") + podYaml("p", "nvidia.com/gpu: 3") +
             "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.nvidia.com/gpu: "
             "1}}}\n",
         "Raise requests.nvidia.com/gpu in the quota q from 1 to 3"},
        {"a cordon", nodeYaml("a", "", "unschedulable: true") + podYaml("p", kOneGpu), "Uncordon a"},
        {"the fewest pods", fragmented(), "Move 1 pod off b: default/big"},
        {"more pods, to spare a budget",
         fragmented() +
             "---\n{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, "
             "selector: {matchLabels: {app: big}}}}\n",
         "Move 2 pods off a: default/s1, default/s2"},
        {"the cheapest pool that helps",
         poolYaml("dear", 8, 50) + poolYaml("small", 2, 5) + poolYaml("cheap", 4, 20) +
             podYaml("p", "nvidia.com/gpu: 4"),
         "Add 1 node to the pool cheap"},
        {"a price before none",
         poolYaml("dear", 8, 50) + nodeYaml("a") + podYaml("x", "nvidia.com/gpu: 4") +
             podYaml("p", "nvidia.com/gpu: 4"),
         "Add 1 node to the pool dear"},
        {"enough nodes for those ahead of it too",
         nodeYaml("a") + podYaml("x", "nvidia.com/gpu: 4") + podYaml("y", "nvidia.com/gpu: 4") +
             podYaml("z", "nvidia.com/gpu: 4") + podYaml("p", "nvidia.com/gpu: 4"),
         "Add 3 nodes like a"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            const std::vector<std::string> found = descriptionsOf(explained(c.yaml));
            REQUIRE(!found.empty());
            CHECK(found.front() == c.first);
        }
}

TEST_CASE("A fix says when the work starts, what it costs and whom it disturbs", "[explain]") {
    const Fix moved = explained(fragmented()).search.fixes.at(0);
    CHECK(moved.startsAt == 31s); // The pod is deleted a second into the run, and has 30 s of grace.
    CHECK(describeCost(moved) == "nothing");
    CHECK(describeDisturbed(moved) == "Pod/default/big, which restarts 1 pod");

    const Fix bought = explained(poolYaml("cheap", 4, 20) + podYaml("p", kOneGpu)).search.fixes.at(0);
    CHECK(describeCost(bought) == "1 node, $20.00 an hour more");
    CHECK(bought.disturbs.empty());
}

TEST_CASE("Every blocker of a server is listed, and the nearest miss names who holds the rest", "[explain]") {
    const std::string agent =
        "---\n{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {selector: {matchLabels: "
        "{a: b}}, template: {metadata: {labels: {a: b}}, spec: " +
        specOf("cpu: 200m", "tolerations: [{operator: Exists}]") + "}}}\n";
    const WaitingStory story =
        explained(nodeYaml("far", "", kTaint) + nodeYaml("near", "fast: 'yes'") + agent +
                  podYaml("p", "cpu: 8", "nodeSelector: {fast: 'yes'}", "annotations: {stowage/submit-at: 1m}"))
            .story;
    REQUIRE(story.servers.size() == 2);
    CHECK(story.servers[0].blockers ==
          std::vector<std::string>{"has the taint gpu=present:NoSchedule, which the pod does not tolerate",
                                   "does not match the pod's selector on fast",
                                   "has 7.8 cpu free, and the pod needs 8"});
    REQUIRE(!story.nearestMisses.empty());
    CHECK(story.nearestMisses[0].server == "near");
    CHECK(story.nearestMisses[0].how == "is short by 200m cpu, which the DaemonSet default/agent holds");
}

TEST_CASE("Free GPUs are split by why they are not used", "[explain]") {
    const Headroom headroom = explained(fragmented() + nodeYaml("shut", "", "unschedulable: true") + nodeYaml("busy") +
                                        podYaml("hog", "cpu: 8", "nodeName: busy"))
                                  .headroom;
    std::map<std::string, int> shares;
    for (const Headroom::Share& share : headroom.shares) shares[share.reason] = share.gpus;
    // The pod asks for no CPU, so it takes the busy server, and then nothing waits.
    CHECK(shares == std::map<std::string, int>{{"free for any job", 5}, {"their server is cordoned", 4}});

    const Headroom stranded =
        explained(fragmented() + nodeYaml("busy") + podYaml("hog", "cpu: 8, nvidia.com/gpu: 1", "nodeName: busy"))
            .headroom;
    REQUIRE(stranded.shares.size() == 2);
    CHECK(std::pair(stranded.shares[0].reason, stranded.shares[0].gpus) ==
          std::pair<std::string, int>("too few on their server", 5));
    CHECK(std::pair(stranded.shares[1].reason, stranded.shares[1].gpus) ==
          std::pair<std::string, int>("their server has no CPU left", 3));
    CHECK(describe(stranded.largest.at(0)) == "2 GPUs in one pod (on a), 5 over 3 servers");
}

TEST_CASE("A search that runs out of reruns says so, and one that is given up stops", "[explain]") {
    const FixSearch cut = explained(fragmented(), "pod/p", 1).search;
    CHECK(cut.reruns == 1);
    CHECK(cut.budgetRanOut);
    CHECK_THAT(describeSearch(cut), mentions("budget ran out"));
    CHECK_FALSE(explained(fragmented()).search.budgetRanOut);

    Inquiry inquiry{test::documentOf(fragmented()), {}, {{}, Name("Pod"), Name("default"), Name("p")}};
    inquiry.keepGoing = [](const FixProgress& progress) { return progress.reruns < 1; };
    CHECK(findFixes(inquiry).reruns == 1);
}

TEST_CASE("At a moment of the run, a fix has to do better than waiting", "[explain]") {
    const auto searched = [](const char* duration) {
        const std::string annotations = fmt::format("annotations: {{stowage/duration: {}}}", duration);
        const std::string yaml = nodeYaml("a") + nodeYaml("b") +
                                 podYaml("x", "nvidia.com/gpu: 2", "nodeName: a", annotations.c_str()) +
                                 podYaml("y", "nvidia.com/gpu: 2", "nodeName: b") + podYaml("p", "nvidia.com/gpu: 4");
        return findFixes({test::documentOf(yaml), {}, {{}, Name("Pod"), Name("default"), Name("p")}, 10min});
    };
    const FixSearch late = searched("1h"), soon = searched("10m20s");
    CHECK(late.startsByItself == 1h);
    CHECK(late.fixes.at(0).kind == FixKind::Move);
    CHECK(late.fixes.at(0).startsAt == 10min + 31s);
    CHECK(soon.startsByItself == 10min + 20s);
    CHECK(std::ranges::all_of(soon.fixes, [](const Fix& fix) { return fix.startsAt < 10min + 20s; }));
}

TEST_CASE("What is asked about is found as kubectl would find it", "[explain]") {
    const manifest::Document document =
        test::documentOf(podYaml("p", kOneGpu, "", "namespace: x") + podYaml("q", kOneGpu, "", "namespace: x") +
                         podYaml("q", kOneGpu, "", "namespace: y"));
    const simulation::Simulation run = test::runTo(document, 0s);
    const auto found = [&](const char* reference, const char* ns = "") {
        const Result<api::ObjectKey> key = findSubject(run, document, reference, Name(ns));
        return key ? toString(*key) : key.error();
    };
    CHECK(found("po/p") == "Pod/x/p");
    CHECK(found("Pods/q", "y") == "Pod/y/q");
    CHECK_THAT(found("pod/q"), mentions("choose one with -n"));
    CHECK_THAT(found("job/p"), mentions("did you mean Pod/x/p?"));
    CHECK_THAT(found("p"), mentions("KIND/NAME"));
}

} // namespace stowage::analysis
