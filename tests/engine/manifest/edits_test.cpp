#include "engine/manifest/edits/edits.hpp"
#include "tests/support/catch.hpp"

namespace stowage::manifest {
namespace {

using namespace std::chrono_literals;
using Action = api::TimelineEntry::Action;

const std::string kJob = R"(
apiVersion: batch/v1
kind: Job
metadata: {name: train, annotations: {stowage/submit-at: 5m}}
spec:
  parallelism: 2
  template:
    metadata: {labels: {app: train, team: train-ops}}
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: train}]
      containers: [{name: main, image: work}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: train}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]}}}
)";
const api::ObjectKey kJobKey{Name("batch"), Name("Job"), Name("default"), Name("train")};

Document documentFrom(const std::string& text) {
    return readText(text, "test.yaml").value();
}

std::vector<Value> jobAndTemplate() {
    return objectAndCompanions(documentFrom(kJob), kJobKey, 0s);
}

std::vector<Action> actionsOf(const Document& document) {
    // Through its text, since that is what a save keeps.
    const Document saved = documentFrom(document.toYaml());
    std::vector<Action> actions;
    for (const api::TimelineEntry& entry : saved.scenario().timeline) actions.push_back(entry.action);
    return actions;
}

} // namespace

TEST_CASE("A workload is edited together with the Volcano PodGroup that its pods name", "[edits]") {
    const Document document = documentFrom(R"(
{apiVersion: v1, kind: Pod, metadata: {name: chat, annotations: {scheduling.k8s.io/group-name: replica}},
 spec: {containers: [{name: main}]}}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: replica}, spec: {minMember: 1}}
)");
    const auto objects = objectAndCompanions(document, {{}, Name("Pod"), Name("default"), Name("chat")}, 0s);
    REQUIRE(objects.size() == 2);
    CHECK(objects.back()["kind"].text() == "PodGroup");
}

TEST_CASE("A Scenario field is set in a copy, and a bad value is refused", "[edits]") {
    const Document original = documentFrom(kJob);
    const Document edited = withScenarioField(original, "deviceHealth", Value::string("Evict")).value();
    CHECK(edited.scenario().deviceHealth == api::DeviceHealth::Evict);
    CHECK(original.scenarioManifest() == nullptr);

    const auto refused = withScenarioField(edited, "deviceHealth", Value::string("Panic"));
    REQUIRE_FALSE(refused);
    CHECK_THAT(refused.error().at(0).message, test::mentions("deviceHealth"));
}

TEST_CASE("An action goes after all that is due by its time", "[edits]") {
    const Value node = Value::string("n1");
    Document document = withAction({}, 1h, "repairNode", node).value();
    document = withAction(document, 10min, "cordon", node).value();
    document = withAction(document, 10min, "failNode", node).value();
    const Value scenario = document.scenarioManifest()->tree();
    CHECK(scenario["spec"]["timeline"].children().at(1) ==
          Value::map({{"at", Value::string("10m")}, {"failNode", node}}));
    CHECK(actionsOf(document) == std::vector{Action::Cordon, Action::FailNode, Action::RepairNode});
}

TEST_CASE("Only an `until` that has been passed is moved", "[edits]") {
    struct Case {
        std::string name;
        std::optional<Time> until;
        std::optional<Time> want;
    };
    const Case cases[] = {{"none", {}, {}}, {"passed", 1h, 2h}, {"still ahead", 3h, 3h}};
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            Document document;
            if (c.until) document = withScenarioField({}, "until", Value::string(formatDuration(*c.until))).value();
            CHECK(lastingUntil(document, 2h).value().scenario().until == c.want);
        }
}

TEST_CASE("An object is found as it was last written, with its claim template", "[edits]") {
    std::vector<Value> scaled = jobAndTemplate();
    REQUIRE(scaled.size() == 2);
    scaled[0].member("spec").set("parallelism", Value::number(5));
    const Document document = withApplied(documentFrom(kJob), 1h, scaled).value();
    CHECK(objectAndCompanions(document, kJobKey, 59min) == jobAndTemplate());
    CHECK(objectAndCompanions(document, kJobKey, 1h) == scaled);
    CHECK(objectAndCompanions({}, kJobKey, 1h).empty());
}

TEST_CASE("A pool holds for the whole run, whenever it is applied", "[edits]") {
    const Document pool =
        documentFrom("{apiVersion: stowage/v1, kind: NodePool, metadata: {name: p}, spec: {machine: m}}");
    const Document document = withApplied({}, 1h, {pool.manifests().at(0)->tree()}).value();
    CHECK(document.find(pool.manifests().at(0)->key) != nullptr);
    CHECK(document.scenario().timeline.empty());
}

TEST_CASE("A Job is made anew only for a change that an update cannot carry", "[edits]") {
    struct Case {
        std::string name;
        std::function<void(std::vector<Value>&)> change;
        std::vector<Action> want;
    };
    const Case cases[] = {
        {"parallelism", [](auto& all) { all[0].member("spec").set("parallelism", Value::number(1)); }, {Action::Apply}},
        {"pod template", [](auto& all) { constrainToNodes(all[0], {Name("n1")}); }, {Action::Delete, Action::Apply}},
        {"claim template",
         [](auto& all) { rename(all[1], "gpu.nvidia.com", "mig.nvidia.com"); },
         {Action::Delete, Action::Apply}},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            std::vector<Value> after = jobAndTemplate();
            c.change(after);
            CHECK(actionsOf(withRevised(documentFrom(kJob), 1h, jobAndTemplate(), after).value()) == c.want);
        }
}

TEST_CASE("A new name is unused, and references follow it", "[edits]") {
    Document document = documentFrom(kJob);
    CHECK(unusedName(document, "serve") == "serve");
    REQUIRE(unusedName(document, "train") == "train-2");

    std::vector<Value> copy = jobAndTemplate();
    for (Value& object : copy) rename(object, "train", "train-2");
    const Value& pod = copy[0]["spec"]["template"];
    CHECK(pod["metadata"]["labels"] ==
          Value::map({{"app", Value::string("train-2")}, {"team", Value::string("train-ops")}}));
    document = withApplied(document, 1h, copy).value();
    CHECK(objectAndCompanions(document, namespacedKeyOf(copy[0]), 1h) == copy);
    CHECK(unusedName(document, "train") == "train-3");
}

TEST_CASE("A constraint joins those that the pods have", "[edits]") {
    Value job = jobAndTemplate().at(0);
    constrainToLabels(job, {{Name("zone"), Name("a")}});
    constrainToLabels(job, {{Name("rack"), Name("7")}});
    constrainToNodes(job, {Name("n1")});
    const Value& spec = job["spec"]["template"]["spec"];
    CHECK(spec["nodeSelector"] == Value::map({{"zone", Value::string("a")}, {"rack", Value::string("7")}}));
    CHECK_THAT(readValue(job, "test").value()->toYaml(), test::mentions("key: metadata.name"));
}

} // namespace stowage::manifest
