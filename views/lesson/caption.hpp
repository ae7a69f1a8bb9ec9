#pragma once

#include "views/session/session.hpp"

#include <QWidget>

namespace stowage::views {

/// One sentence about the selection, in type that the back of a room can read.
QWidget* makeCaption(Session& session);

} // namespace stowage::views
