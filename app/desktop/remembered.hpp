#pragma once

#include "views/theme/theme.hpp"

#include <QList>
#include <QStringList>
#include <QWidget>

namespace stowage::desktop {

// What is kept from one start to the next, in the user's settings.

/// The window's place and size, its splitters, and the theme.
void rememberLayout(const QWidget& window);
/// Not the theme, which has to be there before the window.
void restoreLayout(QWidget& window, bool withGeometry);
views::ThemeKind rememberedTheme();

void rememberOpened(const QStringList& paths);
/// The latest first, without those that are gone.
QList<QStringList> recentlyOpened();

} // namespace stowage::desktop
