#pragma once

#include <QKeySequence>
#include <QMenu>

#include <functional>

namespace stowage::desktop {

QAction* add(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& command);
/// A submenu of which one entry is ticked.
void addChoice(QMenu* parent, const QString& title, const QStringList& names, const std::function<int()>& current,
               const std::function<void(int)>& choose);

} // namespace stowage::desktop
