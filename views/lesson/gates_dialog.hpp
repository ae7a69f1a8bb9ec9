#pragma once

#include "views/session/session.hpp"

#include <QWidget>

namespace stowage::views {

/// The version of Kubernetes and its feature gates: each one's stage and default, and a switch for this run.
void showGatesDialog(Session& session, QWidget* parent);

} // namespace stowage::views
