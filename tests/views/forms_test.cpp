#include "engine/manifest/saving/yaml_patch.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "tests/views/open_form.hpp"
#include "views/forms/faults.hpp"
#include "views/forms/kinds/demand_form.hpp"
#include "views/forms/kinds/kinds.hpp"
#include "views/forms/kinds/plan_form.hpp"
#include "views/inspector/describe.hpp"
#include "views/session/drafts.hpp"

#include <QComboBox>

#include <algorithm>
#include <set>

namespace stowage::views {
namespace {

const std::string kTeamQueue = R"({apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: team},
  spec: {cohortName: all, namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu],
    flavors: [{name: any, resources: [{name: nvidia.com/gpu, nominalQuota: 1}]}]}]}})";

/// Its job asks for two GPUs, and waits for quota.
const std::string kQueuedCluster = test::poolOf("l4-server", 1, "deviceMode: DevicePlugin") + "---\n" + kTeamQueue + R"(
---
{apiVersion: stowage/v1, kind: Scenario, metadata: {name: s}, spec: {until: 10m}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default}, spec: {clusterQueue: team}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: train},
 spec: {template: {spec: {containers: [{name: m, resources: {limits: {nvidia.com/gpu: 2}}}]}}}}
)";

const std::string kClaimingJob = R"({apiVersion: batch/v1, kind: Job, metadata: {name: j},
  spec: {template: {spec: {nodeSelector: {stowage/pool: gpu}, containers: [{name: m}],
    resourceClaims: [{name: a, resourceClaimTemplateName: a}, {name: b, resourceClaimTemplateName: b}]}}}})";

std::string claimTemplate(const char* name) {
    return fmt::format(
        "{{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {{name: {0}}}, spec: "
        "{{spec: {{devices: {{requests: [{{name: {0}, exactly: {{deviceClassName: gpu.nvidia.com}}}}]}}}}}}}}",
        name);
}

std::string claimingCluster() {
    return fmt::format("{}---\n{}\n---\n{}\n---\n{}\n", test::poolOf("l4-server", 1), kClaimingJob, claimTemplate("a"),
                       claimTemplate("b"));
}

Selection objectNamed(const char* group, const char* kind, const char* ns, const char* name) {
    return Selection::ofObject({Name(group), Name(kind), Name(ns), Name(name)});
}

const Selection kTeam = objectNamed("kueue.x-k8s.io", "ClusterQueue", "", "team");
const Selection kClaimer = objectNamed("batch", "Job", "default", "j");

std::vector<Objects> oneOfEachForm() {
    using manifest::valueOfYaml;
    const auto ofKind = [](const char* apiVersion, const char* kind, const char* spec) {
        return Objects{valueOfYaml(
            fmt::format("{{apiVersion: {}, kind: {}, metadata: {{name: x}}, spec: {{{}}}}}", apiVersion, kind, spec))};
    };
    manifest::Value demand = firstDemand();
    demand.member("spec").set(
        "loads", valueOfYaml("[{target: {name: a}, perReplica: 1, requestsPerSecond: {low: 1, peak: 2}}]"));
    return {ofKind("stowage/v1", "NodePool", "machine: hgx-h100"),
            ofKind("stowage/v1", "Scenario", ""),
            ofKind("v1", "ResourceQuota", "hard: {requests.nvidia.com/gpu: 1}"),
            ofKind("scheduling.volcano.sh/v1beta1", "Queue", "capability: {example.com/fpga: 1}"),
            ofKind("scheduling.run.ai/v2", "Queue", ""),
            ofKind("scheduling.volcano.sh/v1beta1", "NamespaceQueue", ""),
            ofKind("kueue.x-k8s.io/v1beta2", "Cohort", ""),
            ofKind("v1", "Pod", "containers: [{name: m, resources: {limits: {nvidia.com/gpu: 1}}}]"),
            {valueOfYaml(kTeamQueue)},
            {demand},
            {firstPlanFor({}, topology::Catalogue::builtin())},
            {valueOfYaml(kClaimingJob), valueOfYaml(claimTemplate("a")), valueOfYaml(claimTemplate("b"))}};
}

Sheet sheetOf(test::OpenSession& open, const Selection& selection) {
    return open.answerTo([selection](const Engine& engine) { return describe(engine, selection); });
}

std::string valueOfLine(const Sheet& sheet, const QString& label) {
    const auto line = std::ranges::find(sheet.lines, label, &Sheet::Line::label);
    return line == sheet.lines.end() ? "(no such line)" : line->value.toStdString();
}

} // namespace

TEST_CASE("Every box of every form is a field that the reader knows, and gets that field's faults", "[forms]") {
    const topology::Catalogue& catalogue = topology::Catalogue::builtin();
    const manifest::Value nonsense = manifest::valueOfYaml("{x: [y]}");
    std::set<const Form*> tried;
    for (const Objects& objects : oneOfEachForm()) {
        INFO(objects.front()["kind"].text());
        REQUIRE(faultsOf(objects, catalogue).empty());
        REQUIRE(formOf(objects));
        tried.insert(formOf(objects));
        for (const FormPage& page : formOf(objects)->pages()) {
            const std::vector<FormField> fields = fieldsOf(page, objects, catalogue);
            CHECK_FALSE(fields.empty());
            for (int i = 0; i < std::ssize(fields); ++i) {
                INFO(fields[i].path.text());
                Objects spoiled = objects;
                fields[i].path.set(spoiled[fields[i].object], nonsense);
                CHECK(std::ranges::any_of(faultsOf(spoiled, catalogue), [&](const Notice& fault) {
                    return fieldAtFault(fault, fields, spoiled) == i;
                }));
            }
        }
    }
    CHECK(tried.size() == std::size(kForms) + 1);
}

TEST_CASE("A fault finds its box by its field, whatever its message says", "[forms]") {
    const Objects pool = oneOfEachForm().front();
    const std::vector<FormField> fields{
        {.path = "spec.spot"}, {.path = "spec.spot.stock"}, {.path = FieldPath("spec.jobs").item(1)}};
    const std::pair<std::string, int> cases[] = {{"spec.spot.stock", 1},
                                                 {"spec.spot.price", 0},
                                                 {"spec.spotted", -1},
                                                 {"spec.jobs[1].gpus", 2},
                                                 {"spec.jobs[10]", -1},
                                                 {"spec", -1},
                                                 {"", -1}};
    for (const auto& [field, box] : cases) {
        INFO(field);
        CHECK(fieldAtFault({.object = "NodePool/x", .message = "spec.spot.stock: no", .field = field}, fields, pool) ==
              box);
    }
    CHECK(fieldAtFault({.object = "NodePool/other", .field = "spec.spot"}, fields, pool) == -1);
}

TEST_CASE("A fault inside embedded YAML is about the field that holds the text", "[forms]") {
    const Notices faults =
        faultsOfYaml("{apiVersion: v1, kind: ConfigMap, metadata: {name: volcano-scheduler-configmap},"
                     " data: {volcano-scheduler.conf: '{actions: allocate, tiers: 3}'}}",
                     topology::Catalogue::builtin());
    REQUIRE(faults.size() == 1);
    CHECK(faults[0].field == "data.volcano-scheduler.conf");
    CHECK(faults[0].message.starts_with("tiers: "));
}

TEST_CASE("A workload's form marks the right companion, keeps a faulty draft, and waits to be applied", "[forms]") {
    test::OpenForm form(claimingCluster(), kClaimer);
    REQUIRE(form.settled().summary.gpusAllocated == 2);
    form.enter("Devices: b", "few");
    CHECK(form.isFaulty("Devices: b"));
    CHECK_FALSE(form.isFaulty("Devices: a"));
    form.edit({});
    form.edit(kClaimer);
    CHECK(form.isFaulty("Devices: b"));

    QLineEdit& box = form.named<QLineEdit>("Devices: b");
    box.selectAll();
    QTest::keyClicks(&box, "3");
    Q_EMIT box.editingFinished();
    form.settled();
    CHECK(form.session.undoStack().count() == 0);
    QTest::keyClick(&box, Qt::Key_Return);
    form.session.seek(form.settled().time + std::chrono::minutes(5));
    CHECK(form.settled().summary.gpusAllocated == 4);
}

TEST_CASE("A queue's form changes its quota from the start of the run", "[forms]") {
    test::OpenForm form(kQueuedCluster, kTeam);
    CHECK(valueOfLine(sheetOf(form, kTeam), "Waiting") == "1");
    form.enter("Lending limit", "5");
    CHECK(form.isFaulty("Lending limit"));
    CHECK(Drafts::of(form.session).all().keys() == QStringList{"clusterqueue/team"});
    form.enter("Lending limit", "");

    CHECK(form.enter("Nominal quota", "2").summary.gpusAllocated == 2);
    CHECK(form.session.document().scenario().timeline.empty());
    CHECK(valueOfLine(sheetOf(form, kTeam), "Used") == "2");
    form.session.undoStack().undo();
    CHECK(form.settled().summary.gpusAllocated == 0);
}

TEST_CASE("A cohort that is only named has a form, which adds it", "[forms]") {
    const Selection cohort = objectNamed("kueue.x-k8s.io", "Cohort", "", "all");
    test::OpenForm form(kQueuedCluster, cohort);
    form.enter("Weight", "3");
    const manifest::ManifestPtr added = form.session.document().find(cohort.key);
    REQUIRE(added);
    CHECK(added->tree()["spec"] == manifest::valueOfYaml("{fairSharing: {weight: 3}}"));
}

TEST_CASE("The inspector has the pages of a selected Demand", "[forms]") {
    test::OpenForm form(test::poolOf("l4-server", 1) +
                            "---\n{apiVersion: stowage/v1, kind: Demand, metadata: {name: d}, spec: {period: 1h, "
                            "services: [{name: chat, gpus: 1, peakReplicas: 1}]}}",
                        objectNamed("stowage", "Demand", "", "d"));
    form.session.seek(std::chrono::minutes(30));
    form.named<QTabBar>("Parts of the form").setCurrentIndex(2);
    CHECK(form.named<QComboBox>("Entry on show").currentText() == "chat (1 of 1)");
    CHECK(form.enter("Peak replicas", "3").summary.gpusAllocated == 3);
}

TEST_CASE("Any object is selected by its name, and shows its YAML", "[selection]") {
    test::OpenForm form(kQueuedCluster +
                            "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: later, annotations: "
                            "{stowage/submit-at: 2h}}, spec: {template: {spec: {containers: [{name: m}]}}}}",
                        {});
    const auto parsed = [&](const char* text) { return parseSelection(form.settled(), form.session.document(), text); };
    CHECK(parsed("clusterqueue/team") == kTeam);
    CHECK_FALSE(parsed("clusterqueue/other"));
    CHECK_FALSE(parsed("job/default/later"));

    form.edit(parsed("LocalQueue/default/default").value());
    CHECK_THAT(form.yaml(), test::mentions("clusterQueue: team"));
    form.edit(objectNamed("batch", "Job", "default", "later"));
    CHECK(form.yaml().empty());
}

TEST_CASE("A pod leads to its claim, which names its device and its pod, and has its template to edit", "[selection]") {
    test::OpenForm form(claimingCluster(), {});
    const Selection pod = selectionOf(form.settled(), {.pod = 0});
    const Sheet ofPod = sheetOf(form, pod);
    const auto link = std::ranges::find(ofPod.lines, "claim", &Sheet::Line::value);
    REQUIRE(link != ofPod.lines.end());

    const Sheet ofClaim = sheetOf(form, link->target);
    CHECK(valueOfLine(ofClaim, "a") == "gpu-0 of gpu-0");
    CHECK(std::ranges::count(ofClaim.lines, pod, &Sheet::Line::target) == 1);
    form.edit(link->target);
    CHECK_THAT(form.yaml(), test::mentions("kind: ResourceClaimTemplate"));
}

} // namespace stowage::views
