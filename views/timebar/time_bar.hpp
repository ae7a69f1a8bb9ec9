#pragma once

#include "views/session/player.hpp"

#include <QWidget>

namespace stowage::views {

/// Play, step, speed and scrub. The progress of a long job shows here too.
class TimeBar : public QWidget {
public:
    TimeBar(Session& session, Player& player);
};

} // namespace stowage::views
