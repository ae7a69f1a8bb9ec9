// The whole window on a file of the user's choice: how long it takes to open and to answer, and how long it is ever
// deaf.

#include "app/desktop/main_window.hpp"
#include "views/palette/cards.hpp"
#include "views/session/gestures.hpp"
#include "views/session/manifest_source.hpp"
#include "views/theme/theme.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTimer>

#include <sys/resource.h>

namespace stowage::desktop {
namespace {

using namespace views;

class Bench {
public:
    Bench() {
        m_window.resize(1920, 1080);
        m_window.show();
        QObject::connect(&m_pulse, &QTimer::timeout,
                         [this] { m_longestPause = std::max(m_longestPause, m_sincePulse.restart()); });
        m_pulse.start(2);
    }

    /// Until the window has painted the first frame that follows, or if none does, until all is answered.
    double measure(std::string_view title, const std::function<void()>& action) {
        const FramePtr before = session.frame();
        QElapsedTimer clock;
        clock.start();
        m_sincePulse.start();
        m_longestPause = 0;
        action();
        while (session.frame() == before && !session.idle()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        m_window.canvas().repaint();
        const double seconds = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        for (int calm = 0; calm < 50; calm = session.idle() ? calm + 1 : 0)
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("  {:<28}{:6.3f} s  deaf for {:4} ms  {:5} MiB\n", fmt::format("window: {}", title), seconds,
                   m_longestPause, usage.ru_maxrss / 1024);
        return seconds;
    }

    Session session;

private:
    MainWindow m_window{session};
    QTimer m_pulse;
    QElapsedTimer m_sincePulse;
    qint64 m_longestPause = 0;
};

void run(const QString& path) {
    Bench bench;
    Session& session = bench.session;
    bench.measure("open", [&] { session.open({path}); });
    const Name server = session.frame()->servers.at(7).name();
    bench.measure("select a server", [&] { session.select(Selection::ofServer(server)); });
    bench.measure("fail it", [&] { perform(session, Gesture::Role::Health); });
    bench.measure("drop a workload", [&] { applyManifests(session, workloadCards().front().source); });
    bench.measure("undo", [&] { session.undoStack().undo(); });
    const QTemporaryDir folder;
    bench.measure("save", [&] {
        session.save(folder.filePath("saved.yaml"), [](const Result<void>& saved) {
            if (!saved) qFatal("%s", saved.error().c_str());
        });
    });
}

} // namespace
} // namespace stowage::desktop

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    stowage::views::applyTheme(stowage::views::ThemeKind::Light);
    stowage::desktop::run(argv[1]);
}
