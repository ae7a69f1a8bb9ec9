#include "tests/views/open_session.hpp"
#include "views/compare/compare_lines.hpp"
#include "views/demand/csv_dialog.hpp"
#include "views/header/left_out_banner.hpp"
#include "views/lists/checks_list.hpp"
#include "views/session/manifest_source.hpp"

#include <QPlainTextEdit>
#include <QTest>

namespace stowage::test {
namespace {

using namespace views;

const std::string kUnknown =
    "---\n{apiVersion: example.com/v1, kind: Trainer, metadata: {name: big}, spec: {gpus: 800}}\n";

} // namespace

TEST_CASE("A banner stands for as long as work is left out", "[left-out]") {
    OpenSession open(poolOf("hgx-h100", 1));
    const LeftOutBanner banner(open.session);
    std::string yaml = kUnknown, cause = "Trainer";
    SECTION("of an unknown kind") {}
    SECTION("after the 30 days of a run with no until") {
        yaml = "{apiVersion: v1, kind: Pod, metadata: {name: late, annotations: {stowage/submit-at: 40d}}, "
               "spec: {containers: [{name: main, image: work}]}}";
        cause = "30 days";
    }
    applyManifests(open.session, {.text = QString::fromStdString(yaml)});
    REQUIRE(QTest::qWaitFor([&banner] { return banner.isVisible(); }));
    CHECK_THAT(banner.findChild<QPlainTextEdit*>()->toPlainText().toStdString(), mentions(cause));
    open.session.undoStack().undo();
    CHECK(QTest::qWaitFor([&banner] { return banner.isHidden(); }));
}

TEST_CASE("The Checks list fails what stowctl check fails", "[left-out]") {
    OpenSession open(poolOf("hgx-h100", 1) + kUnknown);
    QTabWidget tabs;
    const auto* checks = new ChecksList(open.session, tabs);
    applyManifests(open.session, {.text = "{apiVersion: stowage/v1, kind: Scenario, spec: {expect: [{pendingPods: 0}], "
                                          "timeline: [{at: 1m, failNode: absent}]}}"});
    REQUIRE(QTest::qWaitFor([checks] { return !checks->outcomes().empty(); }));
    CHECK(checks->outcomes().size() == 3);
    CHECK(analysis::countFailed(checks->outcomes()) == 2);
}

TEST_CASE("A cost with no price is shown as unknown, in no colour", "[left-out]") {
    analysis::compare::RunSummary a, b;
    a.summary.costPerHour = 10;
    b.unpriced.push_back({.name = Name("gpu"), .isPool = true, .nodes = 1});
    const FigureLine line = headlinesOf(compareRuns(a, b)).back();
    CHECK(line.cells[1] == "unknown");
    CHECK(line.cells[2] == "unknown");
    CHECK(line.tone == Tone::Plain);
}

TEST_CASE("A second table does not replace the jobs of the first", "[left-out]") {
    OpenSession open(poolOf("hgx-h100", 1));
    for (const char* table : {"gpus,cpus\n1,1\n", "gpus,cpus\n2,1\n"}) {
        CsvDialog dialog(open.session, open.write("jobs.csv", table));
        REQUIRE(QTest::qWaitFor([&dialog] { return dialog.idle(); }));
        dialog.accept();
        open.settled();
    }
    CHECK(open.settled().summary.gpusAllocated == 3);
}

} // namespace stowage::test
