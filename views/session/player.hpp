#pragma once

#include "views/session/session.hpp"

#include <QElapsedTimer>
#include <QTimer>

namespace stowage::views {

/// Moves a session's time along with the clock on the wall.
class Player : public QObject {
    Q_OBJECT

public:
    struct Speed {
        int factor;
        const char* label;
    };
    static constexpr std::array<Speed, 6> kSpeeds{
        {{1, "1×"}, {10, "10×"}, {60, "60×"}, {600, "600×"}, {3600, "1 h/s"}, {86400, "1 d/s"}}};

    explicit Player(Session& session);

    bool playing() const { return m_ticker.isActive(); }
    void setPlaying(bool playing);
    /// An index into kSpeeds.
    int speed() const { return m_speed; }
    void setSpeed(int speed);

Q_SIGNALS:
    void changed();

private:
    void tick();

    Session& m_session;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    Duration m_owed{0};
    int m_speed = 2;
};

} // namespace stowage::views
