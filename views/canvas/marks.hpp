#pragma once

#include "views/canvas/scene.hpp"
#include "views/theme/theme.hpp"

#include <QPainter>
#include <QRectF>

namespace stowage::views {

// What the view from afar and the inside of a server draw alike.

/// A line around something, clear of its edge.
void paintRing(QPainter& painter, const QRectF& rect, const QColor& colour, double radius, double width = 2);
/// Pushes something into the background.
void paintVeil(QPainter& painter, const QRectF& rect, const QColor& ground);
/// Solid for work, and striped for a holder that does none.
void paintHeld(QPainter& painter, const QRectF& rect, const QColor& colour, bool idle, double radius);
/// A match for the selector, a recent change, the selection and the pointer.
void paintPartMarks(QPainter& painter, const Scene& scene, int server, int part, const QRectF& rect, double radius);

struct ServerStatus {
    QString text; ///< Empty when all is well.
    Tone tone = Tone::Muted;
};
ServerStatus statusOf(const simulation::ServerView& server);

} // namespace stowage::views
