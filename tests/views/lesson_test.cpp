#include "tests/views/open_session.hpp"
#include "views/lesson/assumptions_dialog.hpp"
#include "views/lesson/gates_dialog.hpp"
#include "views/lesson/lesson_bar.hpp"
#include "views/session/settings.hpp"
#include "views/start/builtin_documents.hpp"
#include "views/start/start_page.hpp"

#include <QCheckBox>
#include <QDialog>
#include <QTest>

namespace stowage::test {
namespace {

using namespace views;

constexpr std::string_view kDeadlock = "resources/lessons/06-deadlock-and-gangs.yaml";

class OpenLesson : public OpenSession {
public:
    explicit OpenLesson(std::string_view path) : OpenSession(poolOf("l4-server", 1)) {
        session.openSample(path);
        rest();
    }

    void rest() {
        while (!session.idle() || !bar.idle()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    std::string words() const {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QString all;
        for (const QLabel* label : bar.findChildren<QLabel*>()) all += label->text() + '\n';
        return all.toStdString();
    }

    LessonBar bar{session};
};

} // namespace

TEST_CASE("Every lesson can be played through in the window, and only its solution meets its goal", "[lesson]") {
    REQUIRE(builtinLessons().size() >= 12);
    for (const BuiltinDocument& builtin : builtinLessons()) {
        INFO(builtin.path);
        OpenLesson open(builtin.path);
        const auto lesson = manifest::lessonOf(open.session.document());
        REQUIRE(lesson);
        for (int step = 0; step < std::ssize(lesson->steps); ++step) {
            const manifest::Lesson::Step& written = lesson->steps[step];
            open.bar.answer(written.answer);
            open.rest();
            const manifest::Lesson::Scene& scene = written.choices.empty() ? written.scene : written.revealed;
            CHECK(open.session.frame()->time == scene.at);
            CHECK((open.session.selection() == Selection()) == scene.select.empty());
            open.bar.goTo(step + 1);
            open.rest();
        }
        CHECK_THAT(open.words(), mentions("Not yet"));
        open.bar.showSolution();
        open.rest();
        CHECK(open.bar.isGoalMet());
        CHECK(open.faults.empty());
    }
}

TEST_CASE("A question keeps its answer back until one is chosen", "[lesson]") {
    OpenLesson open(kDeadlock);
    open.bar.goTo(1);
    open.rest();
    CHECK_THAT(open.words(), !mentions("off by default"));
    open.bar.answer(0);
    open.rest();
    CHECK_THAT(open.words(), mentions("Not so") && mentions("off by default"));
}

TEST_CASE("The learner's own edit meets the goal, and Reset takes it back until Undo", "[lesson]") {
    OpenLesson open(kDeadlock);
    const std::string start = open.session.document().toYaml();
    open.bar.goTo(99);
    open.rest();
    QWidget window;
    showGatesDialog(open.session, &window);
    open.rest();
    for (QCheckBox* box : window.findChildren<QCheckBox*>())
        if (box->text() == "GenericWorkload") box->click();
    open.rest();
    CHECK(open.bar.isGoalMet());

    open.bar.reset();
    open.rest();
    CHECK(open.session.document().toYaml() == start);
    CHECK_THAT(open.words(), mentions("Step 1 of"));
    open.session.undoStack().undo();
    open.rest();
    CHECK(open.session.document().scenario().featureGates.at("GenericWorkload"));
}

TEST_CASE("The assumptions follow the version in use", "[lesson]") {
    OpenLesson open(kDeadlock);
    QWidget window;
    showAssumptionsDialog(open.session, &window);
    const auto words = [&] {
        open.rest();
        std::string all;
        for (const QLabel* label : window.findChildren<QLabel*>()) all += label->text().toStdString() + "\n";
        return all;
    };
    CHECK_THAT(words(), mentions("Measured against v1.37.2") && mentions("Not measured"));
    setKubernetesMinor(open.session, 36);
    CHECK_THAT(words(), mentions("Measured against v1.36.3") && !mentions("v1.37.2"));
}

TEST_CASE("The words on show are always those of the cluster on show", "[lesson]") {
    OpenLesson open("resources/lessons/09-a-gpu-dies.yaml");
    const auto health = [&open] {
        open.rest();
        return open.session.document().scenario().deviceHealth;
    };
    open.bar.goTo(3);
    REQUIRE(health() == api::DeviceHealth::Reported);
    setDeviceHealth(open.session, api::DeviceHealth::Evict);
    REQUIRE(health() == api::DeviceHealth::Evict);

    open.bar.goTo(2);
    CHECK(health() == api::DeviceHealth::Reported);
    open.session.undoStack().undo();
    CHECK(health() == api::DeviceHealth::Evict);
    CHECK_THAT(open.words(), mentions("The goal is met"));
    open.session.undoStack().setIndex(0);
    CHECK(health() == api::DeviceHealth::Undetected);
    CHECK_THAT(open.words(), mentions("Step 1 of"));
}

TEST_CASE("The start page opens a lesson or a recent file from the keyboard", "[start]") {
    startApplication();
    std::string builtin;
    QStringList paths;
    StartPage page({[&builtin](std::string_view path) { builtin = path; },
                    [&paths](const QStringList& chosen) { paths = chosen; },
                    {}});
    page.setRecent({{"/a/nodes.yaml", "/a/pods.yaml"}});
    page.show();
    REQUIRE(QTest::qWaitForWindowActive(&page));
    for (QListWidget* list : page.findChildren<QListWidget*>()) {
        if (list->accessibleName() == "Samples") continue;
        list->setFocus();
        list->setCurrentRow(0);
        QTest::keyClick(list, Qt::Key_Return);
    }
    CHECK(builtin == builtinLessons().front().path);
    CHECK(paths == QStringList{"/a/nodes.yaml", "/a/pods.yaml"});
}

} // namespace stowage::test
