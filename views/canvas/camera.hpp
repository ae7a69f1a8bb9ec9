#pragma once

#include <QRectF>

#include <algorithm>

namespace stowage::views {

/// From the layout's units to the widget's pixels.
struct Camera {
    double scale = 1;
    QPointF offset;

    QRectF toScreen(const QRectF& rect) const { return {rect.topLeft() * scale + offset, rect.size() * scale}; }
    QPointF toWorld(QPointF point) const { return (point - offset) / scale; }

    /// What lies under `pivot` stays there.
    Camera zoomedTo(double newScale, QPointF pivot) const { return {newScale, pivot - toWorld(pivot) * newScale}; }

    /// Shows all of `world` in the middle of `view`.
    static Camera fitting(const QRectF& world, const QRectF& view, double largestScale) {
        const double scale = std::min({view.width() / world.width(), view.height() / world.height(), largestScale});
        return {scale, view.center() - world.center() * scale};
    }

    /// Blends the visible rectangle, so that a zoom keeps its target steady.
    Camera towards(const Camera& goal, double share) const {
        const double blended = 1 / ((1 - share) / scale + share / goal.scale);
        return {blended, -(toWorld({}) * (1 - share) + goal.toWorld({}) * share) * blended};
    }
};

} // namespace stowage::views
