#pragma once

#include "views/session/player.hpp"

#include <QMenu>

namespace stowage::desktop {

/// The clock, and the settings of the run.
void fillSimulationMenu(QMenu* menu, views::Session& session, views::Player& player);

} // namespace stowage::desktop
