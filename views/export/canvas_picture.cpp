#include "views/export/canvas_picture.hpp"

#include "views/canvas/interior_painter.hpp"
#include "views/canvas/legend.hpp"
#include "views/canvas/site_painter.hpp"
#include "views/theme/theme.hpp"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QtSvg/QSvgGenerator>

namespace stowage::views {

std::string pictureOf(Canvas& canvas, PictureFormat format) {
    Legend legend;
    legend.setEntries(canvas.scene().colouring.legend(), 3);
    legend.resize(canvas.width(), legend.minimumHeight());
    const QRect all(0, 0, canvas.width(), canvas.height() + legend.height());
    Scene scene = canvas.scene();
    scene.hovered = {};
    scene.changes.clear();
    const Viewport& viewport = canvas.viewport();
    const auto paint = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(all, theme().canvas);
        painter.save();
        if (viewport.inside() < 0)
            paintSite(painter, canvas.rect(), scene, viewport.site(), viewport.camera());
        else
            paintInterior(painter, scene, viewport.inside(), viewport.interior());
        painter.restore();
        // An SVG cannot be clipped, so whatever reaches past the canvas is covered.
        painter.fillRect(all.adjusted(0, canvas.height(), 0, 0), theme().canvas);
        legend.render(&painter, {0, canvas.height()}, {}, {});
    };

    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setSize(all.size());
        svg.setViewBox(all);
        svg.setResolution(96); // What browsers assume, so that it opens at the size that it had.
        svg.setTitle("A cluster, drawn by Stowage");
        svg.setDescription("Its servers, and who holds their GPUs");
        paint(svg);
    } else {
        QImage image(all.size() * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paint(image);
        image.save(&file, "PNG");
    }
    return file.data().toStdString();
}

} // namespace stowage::views
