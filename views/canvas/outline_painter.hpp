#pragma once

#include "views/session/selection.hpp"

#include <QPainter>
#include <QRectF>

namespace stowage::views {

/// A server that is on order, with its countdown, or the place that stands for an empty pool.
void paintOutline(QPainter& painter, const Frame& frame, const simulation::OutlineView& outline, const QRectF& rect,
                  double radius);

/// `4:05`, or `1:04:05`.
QString countdownOf(const Frame& frame, const simulation::OutlineView& outline);

} // namespace stowage::views
