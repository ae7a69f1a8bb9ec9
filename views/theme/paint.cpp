#include "views/theme/paint.hpp"

#include "views/theme/raster.hpp"

#include <QCache>
#include <QFontMetricsF>
#include <QStaticText>

#include <cmath>

namespace stowage::views {
namespace {

QRectF snapped(const QRectF& rect) {
    return {QPointF(std::round(rect.left()), std::round(rect.top())),
            QPointF(std::round(rect.right()), std::round(rect.bottom()))};
}

struct ShapedText {
    QFont font;
    QStaticText text;
};

/// Shaping a label costs more than drawing it, and the same ones come back frame after frame.
ShapedText shaped(const QString& text, int pixels, bool bold) {
    // Never destroyed, since fonts must not outlive the application.
    static auto& cache = *new QCache<std::pair<QString, int>, ShapedText>(8192);
    const std::pair key(text, pixels * 2 + bold);
    if (const ShapedText* known = cache.object(key)) return *known;

    constexpr int kLongestLine = 400;
    ShapedText line{fontOf(pixels, bold), QStaticText(text.left(kLongestLine).replace('\n', ' '))};
    line.text.setTextFormat(Qt::PlainText);
    line.text.prepare({}, line.font);
    cache.insert(key, new ShapedText(line));
    return line;
}

} // namespace

void paintBox(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border, double radius,
              double borderWidth) {
    // Anti-aliasing costs ten times as much, and at this size nobody would see it.
    const bool square = radius < 1.5;
    const auto rgbOf = [](const QColor& colour) { return colour.isValid() ? colour.rgba() : 0; };
    const QRgb inside = rgbOf(fill), edge = rgbOf(border);
    const bool isOpaque = (!inside || qAlpha(inside) == 255) && (!edge || qAlpha(edge) == 255);
    if (const Raster raster(painter); raster && isOpaque)
        return raster.box(rect, inside, edge, square ? 0 : radius, borderWidth);
    if (square && !border.isValid()) return painter.fillRect(snapped(rect).toRect(), fill);

    const double inset = border.isValid() ? borderWidth / 2 : 0;
    const QRectF shape = snapped(rect).adjusted(inset, inset, -inset, -inset);
    painter.setPen(border.isValid() ? QPen(border, borderWidth) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    if (square) return painter.drawRect(shape.translated(-0.01, -0.01));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawRoundedRect(shape, radius, radius);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

double paintText(QPainter& painter, const QRectF& rect, const QString& text, const TextStyle& style) {
    if (text.isEmpty() || rect.width() < style.pixels * 0.5) return 0;
    ShapedText line = shaped(text, style.pixels, style.bold);
    if (line.text.size().width() > rect.width()) {
        // Names differ at their ends, and sentences begin with what matters.
        const auto mode = text.contains(' ') ? Qt::ElideRight : Qt::ElideMiddle;
        const QString shortened = QFontMetricsF(line.font).elidedText(text, mode, rect.width());
        if (shortened.size() < 4) return 0;
        line = shaped(shortened, style.pixels, style.bold);
    }
    const QSizeF size = line.text.size();
    const double share = style.align & Qt::AlignRight ? 1 : style.align & Qt::AlignHCenter ? 0.5 : 0;
    painter.setFont(line.font);
    painter.setPen(style.colour);
    painter.drawStaticText(QPointF(std::round(rect.left() + (rect.width() - size.width()) * share),
                                   std::round(rect.center().y() - size.height() / 2)),
                           line.text);
    return size.width();
}

double textWidth(const QString& text, int pixels, bool bold) {
    return std::ceil(shaped(text, pixels, bold).text.size().width());
}

void paintBar(QPainter& painter, const QRectF& rect, double share, const QColor& fill) {
    const double radius = std::min(3.0, rect.height() / 2);
    paintBox(painter, rect, theme().free, {}, radius);
    if (share <= 0) return;
    const double width = std::max(radius * 2, rect.width() * std::min(share, 1.0));
    paintBox(painter, {rect.topLeft(), QSizeF(width, rect.height())}, fill, {}, radius);
}

void paintPill(QPainter& painter, const QRectF& rect, const QString& text, Tone tone) {
    paintBox(painter, rect, theme().wash(tone), {}, rect.height() / 2);
    paintText(painter, rect.adjusted(4, 0, -4, 0), text, {11, true, theme().ink(tone), Qt::AlignHCenter});
}

void paintFailed(QPainter& painter, const QRectF& rect, double radius) {
    const double side = std::min(rect.width(), rect.height());
    if (side < 8) return paintBox(painter, rect.adjusted(-1, -1, 1, 1), theme().bad, {}, 0);
    paintBox(painter, rect, theme().wash(Tone::Bad), theme().bad, radius);
    const double arm = std::min(side * 0.22, 16.0);
    const QPointF centre = snapped(rect).center();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().bad, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(arm, arm), centre + QPointF(arm, arm));
    painter.drawLine(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void paintIdle(QPainter& painter, const QRectF& rect, const QColor& colour, double radius) {
    paintBox(painter, rect, mixed(theme().panel, colour, 0.3), rect.width() < 8 ? QColor() : colour, radius);
    // Large boxes carry text, which needs a quieter ground.
    const QColor stripes = rect.width() > 45 ? mixed(theme().panel, colour, 0.55) : colour;
    painter.fillRect(snapped(rect).adjusted(1, 1, -1, -1), QBrush(stripes, Qt::BDiagPattern));
}

void paintDashed(QPainter& painter, const QRectF& rect, const QColor& colour, double radius, double width) {
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap);
    pen.setDashPattern({4 / width, 3 / width});
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.setRenderHint(QPainter::Antialiasing, radius >= 1.5);
    painter.drawRoundedRect(snapped(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QRectF middleBand(const QRectF& rect, double height) {
    return {rect.left(), rect.center().y() - height / 2, rect.width(), height};
}

} // namespace stowage::views
