#pragma once

#include "views/tenants/queue_rows.hpp"

#include <QPainter>

namespace stowage::views {

/// Use as a bar, with what is borrowed in stripes, and a mark of its own shape for each term.
void paintUseBar(QPainter& painter, const QRectF& track, const QueueRow& row, const QColor& fill);
/// A term's mark, on a track whose top and bottom are those of `track`.
void paintTermMark(QPainter& painter, QueueRow::Term term, double x, const QRectF& track);

} // namespace stowage::views
