#pragma once

#include <QAction>
#include <QListWidget>
#include <QWidget>

#include <functional>
#include <string_view>

namespace stowage::views {

/// Lessons, samples, recent files and the ways to open one's own. It stands above the cluster, which is alive already.
class StartPage : public QWidget {
    Q_OBJECT

public:
    struct Commands {
        std::function<void(std::string_view)> openBuiltin;
        std::function<void(const QStringList&)> openPaths;
        QList<QAction*> others;
    };

    explicit StartPage(const Commands& commands);

    /// Each is the paths that were open together; the latest first.
    void setRecent(const QList<QStringList>& recent);

Q_SIGNALS:
    void dismissed();

private:
    QListWidget* m_recent = nullptr;
};

} // namespace stowage::views
