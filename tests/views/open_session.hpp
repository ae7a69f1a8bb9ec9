#pragma once

#include "tests/support/catch.hpp"
#include "views/session/session.hpp"
#include "views/theme/theme.hpp"

#include <QApplication>
#include <QCoreApplication>
#include <QEventLoop>
#include <QFile>
#include <QTemporaryDir>

namespace stowage::test {

/// Widgets and queued replies need one. It lives as long as the process.
inline QCoreApplication* startApplication() {
    if (qApp) return qApp;
    static int count = 1;
    static char name[] = "views_tests";
    static char* arguments[] = {name, nullptr};
    qputenv("QT_QPA_PLATFORM", "offscreen");
    new QApplication(count, arguments);
    views::applyTheme(views::ThemeKind::Light);
    return qApp;
}

inline std::string poolOf(const std::string& machine, int servers, const std::string& more = "") {
    return fmt::format("---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: gpu}}, "
                       "spec: {{machine: {}, replicas: {}, {}}}}}\n",
                       machine, servers, more);
}

/// A session on a file of its own, or with no text on the sample.
class OpenSession {
public:
    explicit OpenSession(const std::string& text = "", const QString& name = "cluster.yaml") {
        QObject::connect(&session, &views::Session::refused,
                         [this](const QString&, const Notices& found) { faults = found; });
        session.open(text.empty() ? QStringList() : QStringList(write(name, text)));
        REQUIRE(settled().kubernetesMinor > 0);
    }

    QString write(const QString& name, const std::string& text) const {
        QFile file(folder.filePath(name));
        REQUIRE(file.open(QIODevice::WriteOnly));
        file.write(text.c_str());
        return file.fileName();
    }

    /// The frame on show once every job has been answered.
    const simulation::Frame& settled() {
        while (!session.idle()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return *session.frame();
    }

    Result<void> save(const QString& path) {
        Result<void> result = failure("it was never answered");
        session.save(path, [&](const Result<void>& saved) { result = saved; });
        settled();
        return result;
    }

    /// Once all that was asked for before it is done.
    template <typename Question>
    std::invoke_result_t<Question, const views::Engine&> answerTo(Question question) {
        std::invoke_result_t<Question, const views::Engine&> answer;
        settled();
        session.ask(&session, question, [&](const auto& given) { answer = given; });
        settled();
        return answer;
    }

    QCoreApplication* application = startApplication();
    QTemporaryDir folder;
    views::Session session;
    Notices faults;
};

} // namespace stowage::test
