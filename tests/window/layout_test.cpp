#include "app/desktop/main_window.hpp"
#include "app/desktop/remembered.hpp"
#include "tests/views/open_session.hpp"
#include "views/lesson/lesson_bar.hpp"
#include "views/start/builtin_documents.hpp"

#include <QSettings>
#include <QSplitter>

namespace stowage::test {
namespace {

QSplitter& bodyOf(const desktop::MainWindow& window) {
    return *window.centralWidget()->findChild<QSplitter*>({}, Qt::FindDirectChildrenOnly);
}

} // namespace

TEST_CASE("The next start has the panels where they were left", "[layout]") {
    OpenSession open;
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, open.folder.path());
    QList<int> left;
    for (const bool isFirst : {true, false}) {
        desktop::MainWindow window(open.session);
        window.resize(1600, 1000);
        desktop::restoreLayout(window, false);
        window.keepWorkSafe(open.folder.filePath("unsaved"));
        window.show();
        open.settled();
        if (isFirst) {
            bodyOf(window).setSizes({400, 698, 500});
            left = bodyOf(window).sizes();
            desktop::rememberLayout(window);
        }
        CHECK(bodyOf(window).sizes() == left);
    }
}

TEST_CASE("The window fits 1280x720 with the start page, and with a lesson in large type", "[layout]") {
    OpenSession open;
    desktop::MainWindow window(open.session);
    window.resize(1280, 690);
    window.show();
    window.showStartPage();
    QCoreApplication::processEvents();
    CHECK(window.size() == QSize(1280, 690));

    window.present();
    for (const views::BuiltinDocument& lesson : views::builtinLessons()) {
        open.session.openSample(lesson.path);
        open.settled();
        for (int step = 0; step < 4; ++step) {
            window.lesson().goTo(step);
            window.lesson().answer(0);
            open.settled();
            QCoreApplication::processEvents();
            INFO(lesson.path << ", step " << step + 1);
            CHECK(window.height() == 690);
        }
    }
}

TEST_CASE("No key is that of two commands", "[layout]") {
    OpenSession open;
    const desktop::MainWindow window(open.session);
    QSet<QKeySequence> taken;
    for (const QAction* action : window.findChildren<QAction*>())
        for (const QKeySequence& keys : action->shortcuts()) {
            INFO(keys.toString().toStdString());
            CHECK_FALSE(taken.contains(keys));
            taken.insert(keys);
        }
    CHECK(taken.contains(Qt::Key_F5));
}

} // namespace stowage::test
