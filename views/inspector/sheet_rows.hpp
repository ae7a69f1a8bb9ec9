#pragma once

#include "views/inspector/sheet.hpp"

#include <QWidget>

namespace stowage::views {

/// The widget that shows a line of a sheet.
QWidget* makeRow(Session& session, const Sheet::Line& line);

} // namespace stowage::views
