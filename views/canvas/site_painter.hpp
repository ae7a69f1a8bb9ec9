#pragma once

#include "views/canvas/camera.hpp"
#include "views/canvas/scene.hpp"
#include "views/canvas/site_layout.hpp"

#include <QPainter>

namespace stowage::views {

/// Paints what lies in `view`, with as much detail as there is room for.
void paintSite(QPainter& painter, const QRectF& view, const Scene& scene, const SiteLayout& layout,
               const Camera& camera);

} // namespace stowage::views
