#include "engine/analysis/planner/problem.hpp"
#include "tests/support/plans.hpp"
#include "tests/views/open_session.hpp"
#include "views/demand/generate_dialog.hpp"
#include "views/demand/generate_preview.hpp"
#include "views/plan/frontier_chart.hpp"
#include "views/plan/plan_editor.hpp"
#include "views/plan/plan_panel.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QMouseEvent>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;

template <typename Box>
Box& boxOf(QWidget& form, const QString& name) {
    const QList<Box*> boxes = form.findChildren<Box*>();
    const auto box =
        std::find_if(boxes.rbegin(), boxes.rend(), [&](Box* each) { return each->accessibleName() == name; });
    REQUIRE(box != boxes.rend());
    return **box;
}

void type(QWidget& form, const QString& name, const QString& text) {
    auto& box = boxOf<QLineEdit>(form, name);
    box.setText(text);
    Q_EMIT box.textEdited(text);
    Q_EMIT box.editingFinished();
}

/// Six jobs that each take a server for an hour, on a pool of one, with no Plan.
struct OpenPlan : test::OpenSession {
    static std::string input() {
        std::string yaml = test::poolOf("hgx-h100", 1, "deviceMode: DevicePlugin, pricePerHour: 10");
        for (int i = 0; i < 6; ++i) yaml += test::timedJob(fmt::format("job-{}", i), 8, "0s", "1h");
        return yaml;
    }

    OpenPlan() : OpenSession(input()) {
        panel.resize(900, 700);
        panel.editor().show();
        panel.show();
    }

    int findAnswer() {
        panel.start();
        while (panel.isBusy()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        const auto answer = std::ranges::find_if(panel.choices(), &ListedDesign::isAnswer);
        REQUIRE(answer != panel.choices().end());
        return static_cast<int>(answer - panel.choices().begin());
    }

    PlanPanel panel{session, new QWidget};
};

TEST_CASE("The Plan view answers its form, and a click opens the design", "[plan]") {
    OpenPlan open;
    CHECK(open.session.undoStack().count() == 0);
    // The first Plan lets large jobs wait two hours, so two servers do.
    CHECK(open.panel.choices()[open.findAnswer()].title() == "2 gpu");
    type(open.panel.editor(), "Size 2, wait", "1h");
    const int answer = open.findAnswer();
    CHECK(open.panel.choices()[answer].title() == "3 gpu");

    QCoreApplication::processEvents();
    const QPointF at = open.panel.chart().placeOf(answer);
    QMouseEvent click(QEvent::MouseButtonPress, at, at, Qt::LeftButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&open.panel.chart(), &click);
    CHECK(open.settled().servers.size() == 3);
    open.session.undoStack().undo();
    CHECK(open.settled().servers.size() == 1);
}

TEST_CASE("A fault in the Plan's form changes nothing, and opening a design keeps later edits", "[plan]") {
    OpenPlan open;
    const int answer = open.findAnswer();
    const int edits = open.session.undoStack().count();
    type(open.panel.editor(), "Budget, $ / h", "plenty");
    open.settled();
    CHECK(open.session.undoStack().count() == edits);
    CHECK(boxOf<QLineEdit>(open.panel.editor(), "Budget, $ / h").property("faulty").toBool());

    type(open.panel.editor(), "Budget, $ / h", "70");
    boxOf<QComboBox>(open.panel.editor(), "Job sizes").setCurrentText("3");
    open.settled();
    open.panel.open(answer);
    CHECK(open.settled().servers.size() == 2);
    const auto question = api::as<api::PlanQuestion>(planner::findQuestion(open.session.document())->object);
    CHECK(question->mostCostPerHour == 70);
    REQUIRE(question->waits.size() == 3);
    CHECK(question->waits[1].upToGpus == 8);
}

TEST_CASE("The preview of a Demand adds up what it draws", "[plan]") {
    const manifest::Document document = test::documentOf(
        test::ownObject("Demand", "period: 2d, services: [{name: chat, tenant: web, gpus: 2, peakReplicas: 3}], "
                                  "jobs: [{name: blink, perDay: 5, gpus: 4, medianDuration: 9s}]"));
    const DemandPreview preview = previewOf(*api::as<api::Demand>(document.manifests()[0]->object), 1);
    CHECK(preview.gpus.bands == std::vector<std::string>{"chat", "blink"});
    CHECK(preview.jobs == 10);
    CHECK(preview.peakGpus == 10);
    CHECK_THAT(preview.gpuHours, Catch::Matchers::WithinAbs(6 * 48 + 0.1, 1e-6));
}

TEST_CASE("Generating demand adds one compact object, whose jobs run", "[plan]") {
    test::OpenSession open(test::poolOf("hgx-h100", 8));
    auto* dialog = new GenerateDialog(open.session, nullptr);
    type(dialog->form(), "Period", "1d");
    type(dialog->form(), "Growth factor", "2");
    dialog->accept();
    const simulation::Frame& frame = open.settled();
    CHECK(open.session.document().manifests().size() == 2);
    CHECK(frame.time == 24h);
    // Twice 40 and 6 jobs, and the service.
    CHECK(open.answerTo([](const Engine& engine) {
        return std::ranges::count_if(engine.playback->simulation().cluster().workloads(),
                                     [](const cluster::Workload& workload) { return !workload.owner; });
    }) == 93);
}

} // namespace
} // namespace stowage::views
