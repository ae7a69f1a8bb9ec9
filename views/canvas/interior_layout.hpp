#pragma once

#include "views/session/frame_queries.hpp"

#include <QLineF>
#include <QRectF>
#include <QString>

namespace stowage::views {

/// The inside of one server, in pixels: NUMA nodes side by side, PCIe roots in them, and in each root its NICs above
/// its GPUs.
struct InteriorLayout {
    static constexpr double kGpuLabelHeight = 20;

    struct Group {
        QRectF rect;
        QString label; ///< Empty where it is not known, and then the group is not drawn.
    };

    QRectF frame;
    QRectF header;
    QRectF body;
    std::vector<Group> numaNodes;
    std::vector<Group> roots;
    std::vector<QRectF> parts; ///< As in the server's layout. A GPU's name goes above its rectangle.
    std::vector<QLineF> links;
    QRectF peerLink; ///< Empty when the GPUs have none.

    int partAt(QPointF point) const;
};

InteriorLayout layOutInterior(const topology::ServerLayout& server, const QRectF& frame);
/// Segments run down a GPU.
QRectF segmentRect(const QRectF& gpu, double from, double to);

} // namespace stowage::views
