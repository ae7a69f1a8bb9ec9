#pragma once

#include "views/canvas/scene.hpp"

#include <QPainter>
#include <QRectF>
#include <QString>

namespace stowage::views {

/// The tooltip for something on the canvas, as plain text.
QString hintFor(const Frame& frame, const Located& what);

/// What a drop would do, in a bubble beside the pointer.
struct DropHint {
    QString title;
    QString detail;
    bool fits = false;
};

/// `summary` is the preview's, for a drop on open canvas.
DropHint dropHintFor(const Scene& scene, const QString& summary);
/// The same for a machine.
DropHint poolHintFor(const Scene& scene, const QString& summary);
void paintDropHint(QPainter& painter, const QRectF& view, QPointF pointer, const DropHint& hint);

} // namespace stowage::views
