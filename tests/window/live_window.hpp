#pragma once

#include "app/desktop/main_window.hpp"
#include "tests/support/catch.hpp"
#include "views/theme/theme.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QProcess>
#include <QThread>

#include <future>

namespace stowage::test {

/// The application's window on a thread of its own. A drag, a menu and a dialog each run an event loop until they
/// end, so the test cannot share their thread. It only looks at the window: all input comes from the X server.
class LiveWindow {
public:
    /// It has to come before any other QObject, since Qt takes the thread of the first for its main one.
    LiveWindow() {
        std::promise<void> shown;
        m_thread = std::thread([this, &shown] { run(shown); });
        shown.get_future().wait();
    }
    ~LiveWindow() {
        QMetaObject::invokeMethod(qApp, [] { QApplication::exit(); });
        m_thread.join();
    }

    /// Runs `look` on the window's thread.
    template <typename Look>
    auto read(Look look) {
        decltype(look()) result{};
        QMetaObject::invokeMethod(
            qApp, [&] { result = look(); }, Qt::BlockingQueuedConnection);
        return result;
    }

    template <typename Condition>
    bool becomes(Condition condition) {
        for (const QDeadlineTimer patience(30'000); !patience.hasExpired(); QThread::msleep(10))
            if (read([&] { return session->idle() && condition(); })) return true;
        return false;
    }

    static void xdotool(const QStringList& words) { REQUIRE(QProcess::execute("xdotool", words) == 0); }
    static void moveTo(QPoint point) { xdotool({"mousemove", QString::number(point.x()), QString::number(point.y())}); }

    /// With no window manager, nobody else hands out the focus.
    void press(const QString& keys) {
        REQUIRE(becomes([this] {
            QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window;
            if (QApplication::activeWindow() != top) top->activateWindow();
            return QApplication::activeWindow() == top;
        }));
        xdotool({"key", keys});
    }

    views::Session* session = nullptr;
    desktop::MainWindow* window = nullptr;

private:
    void run(std::promise<void>& shown) {
        int count = 1;
        char name[] = "stowage";
        char* arguments[] = {name, nullptr};
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        const QApplication application(count, arguments);
        views::applyTheme(views::ThemeKind::Light);
        views::Session ownSession;
        desktop::MainWindow ownWindow(ownSession);
        session = &ownSession;
        window = &ownWindow;
        ownWindow.setGeometry(0, 0, 1600, 1000);
        ownWindow.show();

        shown.set_value();
        QApplication::exec();
    }

    std::thread m_thread;
};

} // namespace stowage::test
