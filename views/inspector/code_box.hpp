#pragma once

#include <QWidget>

namespace stowage::views {

/// Text that can be selected, in a box as tall as it is.
QWidget* makeCode(const QString& text);
/// The same, with added and removed lines tinted, and objects' names in bold.
QWidget* makeDiff(const QString& diff);

} // namespace stowage::views
