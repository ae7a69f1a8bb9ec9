#include "tests/support/toy_kind.hpp"
#include "tests/support/toy_scheduler.hpp"
#include "tests/views/open_session.hpp"
#include "views/charts/chart_words.hpp"
#include "views/inspector/describe.hpp"
#include "views/session/manifest_source.hpp"
#include "views/tenants/tenants_panel.hpp"

#include <QLineEdit>
#include <QSlider>
#include <QTest>

#include <algorithm>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;
using Term = QueueRow::Term;

class OpenTenants : public test::OpenSession {
public:
    OpenTenants(std::string_view sample, Time time) {
        session.openSample(sample);
        settled();
        session.seek(time);
        settled();
        panel.resize(800, 700);
        panel.show();
        settled();
    }

    explicit OpenTenants(const std::string& yaml) : OpenSession(yaml) {
        session.seek(1min);
        panel.show();
        settled();
    }

    /// A queue comes before the namespace of its name.
    QTreeWidgetItem& row(const QString& name) {
        panel.refresh();
        settled();
        const auto found = panel.tree().findItems(name, Qt::MatchRecursive);
        REQUIRE_FALSE(found.isEmpty());
        return *found.front();
    }
    std::string cell(const QString& name, int column) { return row(name).text(column).toStdString(); }

    void type(const QString& name, Term term, const QString& text) {
        panel.tree().setCurrentItem(&row(name), QueueTree::kFirstTermColumn + static_cast<int>(term));
        QTest::keyClick(&panel.tree(), Qt::Key_Return);
        auto* box = panel.tree().findChild<QLineEdit*>();
        REQUIRE(box);
        QTest::keyClick(box, Qt::Key_Backspace);
        QTest::keyClicks(box, text + '\r');
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        settled();
    }

    QAction exportCsv;
    TenantsPanel panel{session, new QWidget, &exportCsv};
};

constexpr int kNote = 1;
constexpr int kUsed = 2;
constexpr std::string_view kCohort = "samples/tenants/kueue-cohort.yaml";

} // namespace

TEST_CASE("The tree shows and edits the queues of a scheduler that it has never heard of", "[tenants][extension]") {
    OpenTenants open(R"(
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {toy: "yes"}}, status: {allocatable: {cpu: 8, pods: 110, nvidia.com/gpu: 8}}}
---
{apiVersion: toy.example.com/v1, kind: Budget, metadata: {name: lab}, spec: {gpus: 4}}
)" + test::toy::sweepYaml("wide", 4, "schedulerName: toy"));
    CHECK(open.cell("lab", kUsed) == "4");
    open.type("lab", Term::Limit, "6");
    CHECK(open.faults.empty());
    CHECK(open.cell("lab", kUsed) == "6");
}

TEST_CASE("The tree says who borrows from whom, and follows a quota that is typed into it", "[tenants]") {
    OpenTenants open(kCohort, 40min);
    CHECK(open.cell("vision", kNote) == "borrows 24 from speech");
    CHECK(open.cell("speech", kNote) == "lends to vision");

    open.type("vision", Term::Limit, "40");
    CHECK(open.cell("vision", kNote) == "borrows 8 from speech");
    open.type("speech", Term::Guarantee, "32");
    CHECK(open.cell("vision", kUsed) == "32");
    open.type("speech", Term::Guarantee, "");
    CHECK(open.cell("vision", kUsed) == "40");
    CHECK(open.faults.empty());

    open.type("vision", Term::Limit, "3");
    CHECK_THAT(open.faults.at(0).message, test::mentions("below the nominal quota of 32"));
    CHECK(open.session.undoStack().count() == 3);
}

TEST_CASE("A limit that is typed into one of KAI's queues takes effect, and an empty one is no bound",
          "[tenants][kai]") {
    OpenTenants open("samples/tenants/kai-queues.yaml", 1min);
    CHECK(open.cell("students", kUsed) == "3");
    CHECK_THAT(open.cell("students", kNote), test::mentions("fair share 3"));
    open.type("students", Term::Limit, "2.5");
    CHECK(open.cell("students", kUsed) == "2.5");
    open.type("students", Term::Limit, "");
    CHECK(open.cell("students", kUsed) == "3.5");
    CHECK(open.faults.empty());
}

TEST_CASE("Going to a queue's row selects the queue, but taking the focus does not", "[tenants]") {
    OpenTenants open(kCohort, 40min);
    QueueTree& tree = open.panel.tree();
    const QTreeWidgetItem& speech = open.row("speech");
    QFocusEvent focus(QEvent::FocusIn, Qt::OtherFocusReason);
    QCoreApplication::sendEvent(&tree, &focus);
    REQUIRE(tree.currentItem());
    CHECK(open.session.selection() == Selection());

    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, QPoint(100, tree.visualItemRect(&speech).center().y()));
    CHECK(toString(open.session.selection().key) == "ClusterQueue/speech");
    QTest::keyClick(&tree, Qt::Key_Home);
    CHECK(toString(open.session.selection().key) == "Cohort/research");
}

TEST_CASE("Fair share takes the noisy neighbour's lead, and its half-life can be moved", "[tenants]") {
    OpenTenants open("samples/tenants/noisy-neighbour.yaml", 100min);
    CHECK(open.cell("vision", kUsed) == "0");
    open.panel.turns().fairShareAction()->trigger();
    CHECK(open.cell("vision", kUsed) != "0");

    open.panel.refresh();
    open.settled();
    QTest::keyClick(open.panel.turns().findChild<QSlider*>(), Qt::Key_Left);
    CHECK(open.answerTo([](const Engine& engine) {
        return analysis::describeTenants(engine.playback->simulation()).tenancy.fairShare.value().halfLife;
    }) == 2h);
}

TEST_CASE("A queue that the input leaves out is written once it is given a limit", "[tenants]") {
    OpenTenants open("samples/tenants/noisy-neighbour.yaml", 10min);
    REQUIRE(open.cell("default", kUsed) == "16");
    open.type("default", Term::Limit, "8");
    CHECK(open.faults.empty());
    CHECK(open.cell("default", QueueTree::kFirstTermColumn + static_cast<int>(Term::Limit)) == "8");
}

TEST_CASE("The inspector says what a cached job waits for", "[tenants]") {
    test::OpenSession open(test::poolOf("l4-server", 1, "deviceMode: DevicePlugin") + R"(---
{apiVersion: stowage/v1, kind: Scenario, metadata: {name: s}, spec: {until: 1m, featureGates: {UnschedulableJobCache: true}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: big}
spec: {tasks: [{name: w, replicas: 1, template: {spec: {containers: [{name: m, resources: {limits: {nvidia.com/gpu: 1}}}], nodeSelector: {a: b}}}}]}
)");
    const Sheet sheet = open.answerTo([](const Engine& engine) { return describeWorkload(engine, 0); });
    const auto line = std::ranges::find(sheet.lines, "Set aside", &Sheet::Line::label);
    REQUIRE(line != sheet.lines.end());
    CHECK_THAT(line->value.toStdString(), test::mentions("node"));
}

TEST_CASE("A declared HyperNode can be dropped on and failed, though no label names it", "[tenants]") {
    test::OpenSession open(test::poolOf("l4-server", 6) + R"(---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: leaf}
spec: {tier: 1, members: [{type: Node, selector: {regexMatch: {pattern: "gpu-[34]"}}}]}
)");
    const Selection leaf = Selection::ofDomain(*open.settled().site, 1);
    applyManifests(open.session,
                   {.text = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: m}]}}"}, leaf);
    const Frame& frame = open.settled();
    CHECK(frame.site->domainOfServer.at(frame.pods.at(0).server) == 1);

    open.session.select(leaf);
    perform(open.session, Gesture::Role::Health);
    CHECK(open.settled().summary.gpusFailed == 8);
}

TEST_CASE("Flavors get rows of their own, and their queue their sum", "[tenants]") {
    const Name gpu("nvidia.com/gpu");
    const Tenancy tenancy{
        .queues = {
            {.name = Name("team"),
             .quotas = {
                 {.resource = Name("cpu"), .used = 9},
                 {.resource = gpu, .flavor = Name("a"), .used = 1, .deserved = 4, .limit = 4, .deservedPath = {"a"}},
                 {.resource = gpu, .flavor = Name("b"), .used = 2, .deserved = 2}}}}};
    CHECK(resourcesOf(tenancy).front() == gpu);
    const std::vector<QueueRow> rows = queueRowsOf(tenancy, gpu);
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].used == 3);
    CHECK(rows[0][Term::Deserved].value == 6);
    CHECK(rows[0][Term::Deserved].path.empty());
    CHECK_FALSE(rows[0][Term::Limit].value);
    CHECK(rows[1][Term::Deserved].path == Tenancy::Path{"a"});
}

TEST_CASE("A ResourceQuota on GPUs is its namespace's limit", "[tenants]") {
    api::ResourceQuota quota;
    quota.key.ns = Name("team");
    quota.hard[Name("cpu")] = Quantity::fromUnits(1);
    quota.hard[Name("requests.nvidia.com/gpu")] = Quantity::fromUnits(6);
    std::vector<QueueRow> rows;
    addNamespaceRows(rows, {{.name = Name("other")}, {.name = Name("team")}}, {&quota}, 8);
    CHECK_FALSE(rows.at(1)[Term::Limit].value);
    CHECK(rows.at(2)[Term::Limit].value == 6);
    CHECK(rows.at(2)[Term::Limit].path.back() == "requests.nvidia.com/gpu");
}

TEST_CASE("The charts show the whole run, zoom together, and move the clock", "[tenants]") {
    OpenTenants open(kCohort, 10min);
    const QList<TimeChart*> charts = open.panel.findChildren<TimeChart*>();
    REQUIRE(charts.size() == 3);
    CHECK(charts[0]->stack().end >= 4h);
    CHECK(charts[0]->stack().bands == std::vector<std::string>{"vision", "speech"});

    open.panel.charts().zoom(4, 2h);
    open.settled();
    for (const TimeChart* chart : charts) CHECK(chart->stack().start == 90min);
    QCoreApplication::processEvents();
    QTest::mouseClick(charts[0], Qt::LeftButton, {}, QPoint(static_cast<int>(charts[0]->xOf(2h)), 30));
    CHECK(std::chrono::abs(open.settled().time - 2h) < 30s);
}

TEST_CASE("Hundreds of tenants over months make a few bands that lose no spike", "[tenants]") {
    TenantRecord record;
    for (int i = 0; i < 300; ++i) record.tenants.push_back({.name = Name(fmt::format("t{}", i))});
    for (int hour = 0; hour < 90 * 24; ++hour) {
        analysis::Tenant& tenant = record.tenants[hour % 300];
        record.gpus.append({std::chrono::hours(hour), tenant.name, 1});
        tenant.waits.push_back({std::chrono::hours(hour), hour == 1000 ? 999.0 : 1.0});
    }
    record.tenants[0].decayedUsageOverTime = {{0h, 0}, {2000h, 2000 * 3600}};

    const auto [gpus, decayed, waits] = tenantStacks(record, 500h, 1500h, 100);
    CHECK(gpus.bands.size() == kNamedBands + 1);
    CHECK(gpus.times.size() <= 100);
    CHECK(gpus.times.front() == 500h);
    CHECK(gpus.values.front().back() == 300 - kNamedBands);
    CHECK_THAT(decayed.values[50][0], Catch::Matchers::WithinAbs(1000, 1e-6));
    CHECK(waits.values[50].back() == 999);
}

TEST_CASE("An axis deep in a run is labelled by the clock", "[charts]") {
    CHECK(timeTicks(0h, 3h).back().first == "2 h");
    CHECK(timeTicks(50h + 5min, 51h).front().first == "2 d 2:15");
}

} // namespace stowage::views
