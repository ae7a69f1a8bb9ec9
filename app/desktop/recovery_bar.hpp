#pragma once

#include "views/session/session.hpp"

#include <QWidget>

namespace stowage::desktop {

/// Starts autosaving, and offers what an earlier run left unsaved. It is hidden while it has nothing to say.
QWidget* makeRecoveryBar(views::Session& session, const QString& folder, const std::function<bool()>& mayDiscard);

} // namespace stowage::desktop
