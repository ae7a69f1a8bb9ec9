#include "views/session/player.hpp"

namespace stowage::views {

Player::Player(Session& session) : m_session(session) {
    m_ticker.setInterval(40);
    connect(&m_ticker, &QTimer::timeout, this, &Player::tick);
    connect(&session, &Session::opened, this, [this] { setPlaying(false); });
}

void Player::setPlaying(bool playing) {
    playing ? m_ticker.start() : m_ticker.stop();
    m_sinceTick.start();
    Q_EMIT changed();
}

void Player::setSpeed(int speed) {
    m_speed = std::clamp<int>(speed, 0, kSpeeds.size() - 1);
    Q_EMIT changed();
}

void Player::tick() {
    if (m_session.seeking()) return;
    // A run that cannot keep up is played more slowly, instead of in ever longer leaps.
    constexpr qint64 kLongestTickMs = 250;
    m_owed += Duration(std::min(m_sinceTick.restart(), kLongestTickMs) * kSpeeds[m_speed].factor);
    // Whole seconds, so that an edit made while playing gets a time that reads well.
    const Duration step = std::chrono::floor<std::chrono::seconds>(m_owed);
    m_owed -= step;
    if (step > Duration(0)) m_session.seek(m_session.frame()->time + step);
}

} // namespace stowage::views
