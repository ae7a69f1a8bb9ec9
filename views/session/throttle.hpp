#pragma once

#include "views/session/session.hpp"

#include <QTimer>

namespace stowage::views {

/// Calls `refresh` for a new frame at once, but while frames keep coming only a few times a second. The last one is
/// never missed. It is for views that are read, not watched.
inline void followFrames(Session& session, QObject* owner, const std::function<void()>& refresh) {
    auto* rest = new QTimer(owner);
    rest->setSingleShot(true);
    rest->setInterval(250);
    const auto catchUp = [&session, rest, refresh, shown = std::make_shared<FramePtr>()] {
        if (rest->isActive() || std::exchange(*shown, session.frame()) == session.frame()) return;
        rest->start();
        refresh();
    };
    QObject::connect(&session, &Session::frameChanged, owner, catchUp);
    QObject::connect(rest, &QTimer::timeout, owner, catchUp);
}

} // namespace stowage::views
