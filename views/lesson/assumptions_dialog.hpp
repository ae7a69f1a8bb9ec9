#pragma once

#include "views/session/session.hpp"

#include <QWidget>

namespace stowage::views {

/// What the run was given, and which of the components that it uses were measured against the real ones.
void showAssumptionsDialog(Session& session, QWidget* parent);

} // namespace stowage::views
