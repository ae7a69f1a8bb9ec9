#pragma once

#include "views/session/session.hpp"

#include <QFileSystemWatcher>
#include <QTimer>

namespace stowage::views {

/// Has the session follow its files whenever another program may have written to them.
class FileWatch : public QObject {
public:
    FileWatch(Session& session, QObject* parent);

private:
    void watchAnew();

    Session& m_session;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
};

} // namespace stowage::views
