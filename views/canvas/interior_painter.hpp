#pragma once

#include "views/canvas/interior_layout.hpp"
#include "views/canvas/scene.hpp"

#include <QPainter>

namespace stowage::views {

void paintInterior(QPainter& painter, const Scene& scene, int server, const InteriorLayout& layout);
/// The part at a point inside a server, with the pod that holds that very spot.
Located hitTest(const Frame& frame, int server, const InteriorLayout& layout, QPointF point);

} // namespace stowage::views
